"""The order of “Your papers”: all that is unread, newest day first; then all that is read, likewise.

A day opens with its picks. Its other papers follow under their watches, or best first.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from market.players.portfolios import held_slugs
from market.words.vocabulary import current_matcher
from papers.caching import remember
from papers.edition import Topic
from papers.listings import InvalidCursor
from papers.models import Paper
from papers.reading.sorting import Group, Place, SortedDay
from papers.reading.unread import Reader
from papers.records import Kind
from peerrev.home.picks import Picks
from peerrev.home.pins import Pins

# These stand for a watch's index, and so say where in a day their papers come.
PICKS = -2
BEST = -1  # those of all the watches together
MUTED = 999
_ABOVE_ALL_KEYS = 10**15 - 1


@dataclass(frozen=True, slots=True)
class Spot:
    """A place in the order. It stays put when papers arrive or are marked read."""

    is_read: bool
    day: date
    watch: int = 0
    key: int = _ABOVE_ALL_KEYS

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        return self.is_read, -self.day.toordinal(), self.watch, -self.key

    @property
    def part_of_day(self) -> tuple[bool, date]:
        return self.is_read, self.day

    @property
    def is_after_picks(self) -> bool:
        return self.watch > PICKS

    @property
    def run(self) -> str:
        """Names the run that it is in."""
        return f"{'read' if self.is_read else 'unread'}_{self.day}_{self.watch}"

    def __str__(self) -> str:
        return f"{self.run}_{self.key}"

    @classmethod
    def parse(cls, text: str) -> "Spot":
        if match := re.fullmatch(r"(un)?read_([0-9-]{10})_(-?[0-9]{1,3})_([0-9]{1,15})", text):
            with suppress(ValueError):
                return cls(not match[1], date.fromisoformat(match[2]), int(match[3]), int(match[4]))
        raise InvalidCursor("This is not a place in your papers. Start again from the top.")


class Run(NamedTuple):
    """One watch's papers on one day: either the unread ones, or the read."""

    is_read: bool
    sorted_day: SortedDay
    watch: int
    places: list[Place]  # empty only for a day on which every paper is muted
    is_ranked: bool = False  # to be shown best first, which `places` is not

    @property
    def is_picks(self) -> bool:
        return self.watch == PICKS

    def spot(self, key: int = _ABOVE_ALL_KEYS) -> Spot:
        return Spot(self.is_read, self.sorted_day.day, self.watch, key)

    @property
    def start(self) -> Spot:
        return self.spot()

    @property
    def end(self) -> Spot:
        return self.spot(0)

    def between(self, first: Spot | None, last: Spot | None = None) -> list[Place]:
        low, high = (first or self.start).rank, (last or self.end).rank
        if low > self.end.rank or high < self.start.rank:
            return []
        return [place for place in self.places if low <= self.spot(place.key).rank <= high]


@dataclass(frozen=True)
class Stream:
    reader: Reader
    day: date | None = None  # else all the recent ones
    watch: int | None = None  # only this watch, by index
    held_only: bool = False  # only papers that use a word which the reader holds
    muted_only: bool = False
    picks_only: bool = False
    best_first: bool = False
    pins: Pins = field(default_factory=Pins)
    words: frozenset[str] | None = None  # to stand for those that the reader holds now

    @cached_property
    def picks(self) -> Picks:
        return Picks(self.reader, [self.day] if self.day else None, self.pins.picks)

    @property
    def has_picks(self) -> bool:
        return self.picks_only or not self.is_narrowed

    @cached_property
    def picks_by_day(self) -> dict[date, list[int]]:
        return self.picks.by_day if self.has_picks else {}

    @cached_property
    def days(self) -> list[SortedDay]:
        watched = self.reader.day(self.day) if self.day else self.reader.recent_days
        picked = {day: SortedDay(day, [], [], [], 0) for day, keys in self.picks_by_day.items() if keys}
        days = picked | {each.day: each for each in watched}
        return [days[day] for day in sorted(days, reverse=True)]

    @property
    def is_narrowed(self) -> bool:
        return self.held_only or self.muted_only or self.picks_only or self.watch is not None

    @cached_property
    def is_ranked(self) -> bool:
        return self.best_first and self.picks.has_taste

    @cached_property
    def held_words(self) -> frozenset[str]:
        return frozenset(held_slugs(self.reader.user)) if self.words is None else self.words

    def runs(self, *, is_read: bool) -> Iterator[Run]:
        if self.muted_only:
            yield from (Run(True, day, MUTED, day.muted) for day in self.days if is_read and day.muted)
            return
        for day in self.days:
            picks = self.picks_by_day.get(day.day, [])
            unread = self.picks.unread(day.day) if picks else []
            if keys := [key for key in picks if (key in unread) != is_read]:
                yield Run(is_read, day, PICKS, [Place(key, "", Kind.NEW, 0) for key in keys])
            if not self.picks_only:
                yield from self._watched_runs(day, is_read, set(picks))

    def _watched_runs(self, day: SortedDay, is_read: bool, picks: set[int]) -> list[Run]:
        watched = (place.key for group in day.groups for place in group.places)
        if is_read and day.muted and not self.is_narrowed and picks.issuperset(watched):
            return [Run(True, day, MUTED, [])]
        runs = [
            Run(is_read, day, group.watch, places)
            for group in day.groups
            if self.watch in (None, group.watch) and (places := self._places(day, group, is_read, picks))
        ]
        # What has been read stays under its watches, where it is easy to find again.
        if runs and self.is_ranked and (self.day or not is_read):
            places = [place for run in runs for place in run.places]
            return [Run(is_read, day, BEST if self.watch is None else self.watch, places, is_ranked=True)]
        return runs

    def _places(self, day: SortedDay, group: Group, is_read: bool, picks: set[int]) -> list[Place]:
        unread = self.reader.unread(day.day, group)
        if len(unread) == (len(group.places) if is_read else 0) or (self.held_only and not self.held_words):
            return []
        places = group.places
        if 0 < len(unread) < len(places):
            places = [place for place in places if (place.key in unread) != is_read]
        if self.held_only:
            words = _words_used(tuple(place.key for place in group.places))
            return [place for place in places if not self.held_words.isdisjoint(words[place.key])]
        return [place for place in places if place.key not in picks] if picks else places

    def onward(self, run: Run, start: Spot | None) -> list[Place]:
        """The run's papers that no page before the one at `start` has shown."""
        if start is None or start.rank < Spot(run.is_read, run.sorted_day.day, PICKS).rank:
            return run.places
        # A ranked run has no place within it, so a start from the other order must skip none of it.
        if run.is_ranked and start.part_of_day == run.start.part_of_day:
            start = run.start
        return [place for place in run.between(start) if place.key not in self.pins.passed]

    def in_order(self, run: Run, places: list[Place]) -> list[Place]:
        ranking = self.picks.ranking(run.sorted_day.day) if run.is_ranked else None
        if ranking is None:
            return places
        by_key = {place.key: place for place in places}
        keys = dict.fromkeys([*self.pins.order, *ranking.best_first(by_key)])
        return [by_key[key] for key in keys if key in by_key]

    def pins_of(self, days: Iterable[date]) -> Pins:
        """What keeps the picks of these days as they are."""
        return Pins({day: keys for day in sorted(days) if (keys := self.picks_by_day.get(day))})

    def unread_between(self, first: Spot, last: Spot, *, through: int) -> dict[date, list[int]]:
        """The unread papers of a stretch, without those whose entry came after `through`."""
        papers: dict[date, list[int]] = defaultdict(list)
        for run in self.runs(is_read=False):
            papers[run.sorted_day.day] += [p.key for p in run.between(first, last) if p.entry <= through]
        return papers


def _words_used(keys: Sequence[int]) -> dict[int, set[str]]:
    """From the abstracts themselves, so that it agrees with the highlights before a listing has settled."""

    def find() -> dict[int, set[str]]:
        matcher = current_matcher()
        papers = Paper.objects.only("abstract_html").in_bulk(keys)
        return {key: matcher.words_in(paper.abstract_html) for key, paper in papers.items()}

    return remember(
        ("words used", keys), find, weight=1 + len(keys) // 10, depends_on=[Topic.PAPERS, Topic.WORDS]
    )
