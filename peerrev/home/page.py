"""One page of “Your papers”, laid out for its template."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, groupby
from typing import Any, NamedTuple

from papers.caching import remember
from papers.display.cards import CARD_COLUMNS
from papers.edition import Topic
from papers.listings import PAGE_SIZE, papers_by_key
from papers.models import Paper
from papers.picks.ratings import ratings_of
from papers.reading.models import Watch
from papers.reading.sorting import Place
from peerrev.home.addresses import day_address
from peerrev.home.cards import YourCard, short_byline
from peerrev.home.pins import Pins
from peerrev.home.stream import BEST, MUTED, PICKS, Run, Spot, Stream

READ_BELOW_UNREAD = 5  # enough to show where the reader stopped
MOST_RANKED_DAYS = 5  # on one page, since a rating has each ranked again


@dataclass(frozen=True)
class Jump:
    name: str
    start: Spot
    count: int
    is_on_page: bool
    address: str = ""


@dataclass(frozen=True)
class DayHead:
    jumps: list[Jump]  # to its watches
    count: int
    is_continued: bool  # it began on the page before
    is_partly_read: bool
    is_marked: bool
    stretch: tuple[Spot, Spot]


@dataclass(frozen=True)
class Section:
    run: Run
    watch: Watch | None
    cards: list[YourCard]
    head: DayHead | None  # on the first section of a day
    is_below_line: bool  # the first read one, straight after the unread
    name: str = ""  # empty for muted papers
    opens_watches: DayHead | None = None  # on a day's first section after its picks

    @property
    def day(self) -> date:
        return self.run.sorted_day.day

    @property
    def day_address(self) -> str:
        return day_address(self.day)

    @property
    def cards_to_render(self) -> list[tuple[YourCard, bool, dict[str, Any] | None]]:
        return [(card, card.may_be_cached, reason) for card, reason in map(YourCard.split, self.cards)]

    @property
    def paper_keys(self) -> list[int]:
        return [card.paper.id for card in self.cards]

    @property
    def keys(self) -> str:
        return "".join(f"{key} " for key in self.paper_keys)


@dataclass(frozen=True)
class MorningPage:
    sections: list[Section]
    next: Spot | None
    unread: int  # on all pages
    unread_by_day: list[tuple[date, int]]
    all_unread: tuple[Spot, Spot] | None
    shown_unread: int
    shown_stretch: tuple[Spot, Spot] | None
    through: int  # the latest entry that the page knows of
    picks_further_on: int = 0  # unread, on later pages
    pins: Pins = field(default_factory=Pins)  # which give this very page again
    next_pins: Pins = field(default_factory=Pins)


class _Part(NamedTuple):
    """As much of a run as is on the page."""

    run: Run
    places: list[Place]


def morning_page(stream: Stream, start: Spot | None) -> MorningPage:
    unread_runs = list(stream.runs(is_read=False))
    by_day = Counter[date]()
    for run in unread_runs:
        by_day[run.sorted_day.day] += len(run.places)
    parts, next_spot, day_runs = _fill(stream, chain(unread_runs, stream.runs(is_read=True)), start)
    unread_parts = [part for part in parts if not part.run.is_read]
    picks_ahead = [
        run for run in unread_runs if run.is_picks and next_spot and run.start.rank >= next_spot.rank
    ]
    return MorningPage(
        _sections(stream, parts, day_runs, start),
        next_spot,
        unread=by_day.total(),
        unread_by_day=list(by_day.items()),
        all_unread=(unread_runs[0].start, unread_runs[-1].end) if unread_runs else None,
        shown_unread=sum(len(part.places) for part in unread_parts),
        shown_stretch=_stretch(unread_parts),
        through=max((run.sorted_day.latest_entry for run in unread_runs), default=0),
        picks_further_on=sum(len(run.places) for run in picks_ahead),
        pins=_own_pins(stream, parts),
        next_pins=_next_pins(stream, parts, start, next_spot) if next_spot else Pins(),
    )


def _fill(
    stream: Stream, runs: Iterable[Run], start: Spot | None
) -> tuple[list[_Part], Spot | None, dict[tuple[bool, date], list[Run]]]:
    """What fits on the page, where the next begins, and all the runs of the days that it touches."""
    day_runs: dict[tuple[bool, date], list[Run]] = {}
    fitting: list[tuple[Run, list[Place], int]] = []
    next_spot, room, ranked = None, PAGE_SIZE, 0
    for run in _noting_days(runs, day_runs):
        places = stream.onward(run, start)
        if not places and (run.places or (start and run.end.rank < start.rank)):
            continue
        if run.is_read and fitting and not fitting[-1][0].is_read:
            room = max(min(room, READ_BELOW_UNREAD), 1)
        ranked += run.is_ranked
        if room <= 0 or ranked > MOST_RANKED_DAYS:
            next_spot = run.start
            break
        fitting.append((run, places, room))
        if len(places) > room:
            next_spot = run.start if run.is_ranked or run.is_picks else run.spot(places[room].key)
            break
        # With its reason, a pick is half as long again. So a page keeps its length, and its weight.
        room -= len(places) + len(places) // 2 * run.is_picks
    stream.picks.fetch(run.sorted_day.day for run, _, _ in fitting if run.is_ranked or run.watch == PICKS)
    parts = [_Part(run, stream.in_order(run, places)[:taken]) for run, places, taken in fitting]
    return parts, next_spot, day_runs


def _noting_days(runs: Iterable[Run], day_runs: dict[tuple[bool, date], list[Run]]) -> Iterator[Run]:
    for part_of_day, same_day in groupby(runs, lambda run: run.start.part_of_day):
        day_runs[part_of_day] = list(same_day)
        yield from day_runs[part_of_day]


def _sections(
    stream: Stream, parts: list[_Part], day_runs: dict[tuple[bool, date], list[Run]], start: Spot | None
) -> list[Section]:
    keys = tuple(sorted({place.key for part in parts for place in part.places}))
    papers = remember(
        ("papers", keys),
        lambda: papers_by_key(keys, columns=CARD_COLUMNS),
        weight=len(keys) + 1,
        depends_on=[Topic.PAPERS],
    )
    ratings = ratings_of(stream.reader.user, keys)
    begun = {run.start for run, places in parts if len(stream.onward(run, start)) == len(run.places)}
    on_page = {part.run.start.part_of_day for part in parts}
    heads = {part_of_day: _head(stream, day_runs[part_of_day], begun) for part_of_day in on_page}
    sections: list[Section] = []
    for part in parts:
        run, previous = part.run, sections[-1].run if sections else None
        opens_day = not previous or previous.start.part_of_day != run.start.part_of_day
        opens_watches = run.watch != PICKS and (not previous or opens_day or previous.watch == PICKS)
        sections.append(
            Section(
                run,
                None if run.watch in (PICKS, BEST, MUTED) else stream.reader.watches[run.watch],
                list(_cards(stream, part, papers, ratings)),
                heads[run.start.part_of_day] if opens_day else None,
                is_below_line=run.is_read and (not previous.is_read if previous else start is None),
                name=_name(stream, run),
                opens_watches=heads[run.start.part_of_day] if opens_watches else None,
            )
        )
    return sections


def _name(stream: Stream, run: Run) -> str:
    span = stream.reader.span
    if run.watch == PICKS:
        return "Today’s picks" if span and run.sorted_day.day == span[1] else "Picks"
    if run.watch == BEST:
        return "The rest, best first" if stream.picks_by_day.get(run.sorted_day.day) else "Best first"
    return "" if run.watch == MUTED else stream.reader.watches[run.watch].name


def _cards(
    stream: Stream, part: _Part, papers: dict[int, Paper], ratings: dict[int, int]
) -> Iterator[YourCard]:
    reader, run, day = stream.reader, part.run, part.run.sorted_day.day
    reasons = stream.picks.reasons(day) if run.watch == PICKS else {}
    searches = _searches(reader.watches, run) if part.places else {}
    for place in part.places:
        if paper := papers.get(place.key):
            card = place.card(paper, day)
            # A paper by a watched author is always claimed by a search, so no other's names need be read.
            sought = reader.watches if place.key in searches else ()
            yield YourCard(
                paper,
                day,
                card.category or paper.primary_category,
                card.kind,
                because=reasons.get(place.key),
                rating=ratings.get(place.key, 0),
                search=searches.get(place.key) if run.watch in (PICKS, BEST) else None,
                names=short_byline(paper.authors, sought) if reader.filters.compact else (),
                is_unread=not run.is_read,
            )


def _searches(watches: Sequence[Watch], run: Run) -> dict[int, Watch]:
    """By paper, the search that claimed it on the run's day."""
    groups = (group for group in run.sorted_day.groups if watches[group.watch].kind == Watch.Kind.SEARCH)
    return {place.key: watches[group.watch] for group in groups for place in group.places}


def _head(stream: Stream, runs: list[Run], begun: set[Spot]) -> DayHead:
    reader, first, day = stream.reader, runs[0], runs[0].sorted_day.day
    watched = [run for run in runs if run.watch not in (PICKS, BEST, MUTED)]
    query = _query_to_day(stream, day) if any(run.start not in begun for run in watched) else ""
    jumps = [
        Jump(
            reader.watches[run.watch].name,
            run.start,
            len(run.places),
            run.start in begun,
            ("" if run.start in begun else f"?{query}from={run.start}") + f"#{run.start.run}",
        )
        for run in watched
    ]
    return DayHead(
        jumps,
        count=sum(len(run.places) for run in runs),
        is_continued=first.start not in begun,
        is_partly_read=reader.has_marked(day) and not first.is_read,
        is_marked=reader.has_marked(day),
        stretch=(first.start, runs[-1].end),
    )


def _query_to_day(stream: Stream, day: date) -> str:
    """What a jump to a later page of the day must carry, up to its `from`."""
    pins = stream.pins_of([day]).pack(stream.reader.user)
    return ("show=held&" if stream.held_only else "") + (f"pins={pins}&" if pins else "")


def _stretch(parts: list[_Part]) -> tuple[Spot, Spot] | None:
    if not parts:
        return None
    return parts[0].run.spot(parts[0].places[0].key), parts[-1].run.spot(parts[-1].places[-1].key)


def _own_pins(stream: Stream, parts: list[_Part]) -> Pins:
    order = [place.key for run, places in parts if run.is_ranked for place in places]
    pins = stream.pins_of({part.run.sorted_day.day for part in parts})
    return replace(pins, passed=stream.pins.passed, order=order)


def _next_pins(stream: Stream, parts: list[_Part], start: Spot | None, next_spot: Spot) -> Pins:
    passed = {place.key for run, places in parts if run.start == next_spot for place in places}
    if start == next_spot:
        passed |= stream.pins.passed
    return replace(stream.pins_of([next_spot.day]), passed=frozenset(passed))
