"""One page of “Your papers”, laid out for its template."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain, groupby

from papers.caching import remember
from papers.display.cards import CARD_COLUMNS
from papers.listings import PAGE_SIZE, Card, papers_by_key
from papers.reading.models import Watch
from papers.reading.sorting import Place
from peerrev.home.stream import MUTED, Run, Spot, Stream

READ_BELOW_UNREAD = 5  # enough to show where the reader stopped


@dataclass(frozen=True)
class Jump:
    name: str
    start: Spot
    count: int
    is_on_page: bool


@dataclass(frozen=True)
class DayHead:
    jumps: list[Jump]
    count: int
    is_continued: bool  # it began on the page before
    is_partly_read: bool
    is_marked: bool
    stretch: tuple[Spot, Spot]


@dataclass(frozen=True)
class Section:
    run: Run
    watch: Watch | None
    cards: list[Card]
    head: DayHead | None  # on the first section of a day
    is_below_line: bool  # the first read one, straight after the unread

    @property
    def keys(self) -> str:
        return "".join(f"{card.paper.id} " for card in self.cards)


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


def morning_page(stream: Stream, start: Spot | None) -> MorningPage:
    unread_runs = list(stream.runs(is_read=False))
    by_day = Counter[date]()
    for run in unread_runs:
        by_day[run.sorted_day.day] += len(run.places)
    shown, next_spot, day_runs = _fill(chain(unread_runs, stream.runs(is_read=True)), start)
    keys = tuple(place.key for _, places in shown for place in places)
    papers = remember(
        ("papers", keys), lambda: papers_by_key(keys, columns=CARD_COLUMNS), weight=len(keys) + 1
    )
    on_page = {
        run.start for run, places in shown if len(places) == len(run.places) or places[0] == run.places[0]
    }

    sections: list[Section] = []
    for run, places in shown:
        previous = sections[-1].run if sections else None
        day = run.sorted_day.day
        opens_day = not previous or (previous.is_read, previous.sorted_day.day) != (run.is_read, day)
        sections.append(
            Section(
                run,
                None if run.watch == MUTED else stream.reader.watches[run.watch],
                [place.card(papers[place.key], day) for place in places],
                _head(stream, day_runs[run.is_read, day], on_page) if opens_day else None,
                is_below_line=run.is_read and (not previous.is_read if previous else start is None),
            )
        )
    unread_shown = [(run, places) for run, places in shown if not run.is_read]
    return MorningPage(
        sections,
        next_spot,
        unread=by_day.total(),
        unread_by_day=list(by_day.items()),
        all_unread=_stretch([(run, run.places) for run in unread_runs]),
        shown_unread=sum(len(places) for _, places in unread_shown),
        shown_stretch=_stretch(unread_shown),
        through=max((run.sorted_day.latest_entry for run in unread_runs), default=0),
    )


def _fill(
    runs: Iterable[Run], start: Spot | None
) -> tuple[list[tuple[Run, list[Place]]], Spot | None, dict[tuple[bool, date], list[Run]]]:
    """What fits on the page, where the next begins, and all the runs of the days that it touches."""
    shown: list[tuple[Run, list[Place]]] = []
    day_runs = {}
    room = PAGE_SIZE
    for part_of_day, same_day in _by_day(runs):
        day_runs[part_of_day] = same_day
        for run in same_day:
            if start and run.end.rank < start.rank:
                continue
            if run.is_read and shown and not shown[-1][0].is_read:
                room = READ_BELOW_UNREAD
            places = run.between(start) if start else run.places
            if room and (places or not run.places):
                shown.append((run, places[:room]))
            if len(places) > room:
                return shown, run.spot(places[room].key), day_runs
            if not room and not run.places:
                return shown, run.start, day_runs
            room -= len(places)
    return shown, None, day_runs


def _by_day(runs: Iterable[Run]) -> Iterator[tuple[tuple[bool, date], list[Run]]]:
    return ((key, list(same)) for key, same in groupby(runs, lambda run: (run.is_read, run.sorted_day.day)))


def _head(stream: Stream, runs: list[Run], on_page: set[Spot]) -> DayHead:
    reader, first = stream.reader, runs[0]
    jumps = [
        Jump(reader.watches[run.watch].name, run.start, len(run.places), run.start in on_page)
        for run in runs
        if run.watch != MUTED
    ]
    is_marked = reader.has_marked(first.sorted_day.day)
    return DayHead(
        jumps,
        count=sum(len(run.places) for run in runs),
        is_continued=first.start not in on_page,
        is_partly_read=is_marked and not first.is_read,
        is_marked=is_marked,
        stretch=(first.start, runs[-1].end),
    )


def _stretch(shown: list[tuple[Run, list[Place]]]) -> tuple[Spot, Spot] | None:
    if not shown:
        return None
    (first, first_places), (last, last_places) = shown[0], shown[-1]
    return first.spot(first_places[0].key), last.spot(last_places[-1].key)
