"""The order of “Your papers”: all that is unread, newest day first; then all that is read, likewise."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from market.players.portfolios import held_slugs
from market.words.vocabulary import current_matcher
from papers.caching import remember
from papers.listings import InvalidCursor
from papers.models import Paper
from papers.reading.sorting import Group, Place, SortedDay
from papers.reading.unread import Reader

MUTED = 999  # stands for a watch's index: a day's muted papers come after those of every watch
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
    def run(self) -> str:
        """Names the run that it is in."""
        return f"{'read' if self.is_read else 'unread'}_{self.day}_{self.watch}"

    def __str__(self) -> str:
        return f"{self.run}_{self.key}"

    @classmethod
    def parse(cls, text: str) -> "Spot":
        if match := re.fullmatch(r"(un)?read_([0-9-]{10})_([0-9]{1,3})_([0-9]{1,15})", text):
            with suppress(ValueError):
                return cls(not match[1], date.fromisoformat(match[2]), int(match[3]), int(match[4]))
        raise InvalidCursor("This is not a place in your papers. Start again from the top.")


class Run(NamedTuple):
    """One watch's papers on one day: either the unread ones, or the read."""

    is_read: bool
    sorted_day: SortedDay
    watch: int
    places: list[Place]  # empty only for a day on which every paper is muted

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

    @property
    def days(self) -> list[SortedDay]:
        return self.reader.day(self.day) if self.day else self.reader.recent_days

    @property
    def is_narrowed(self) -> bool:
        return self.held_only or self.muted_only or self.watch is not None

    def runs(self, *, is_read: bool) -> Iterator[Run]:
        if self.muted_only:
            yield from (Run(True, day, MUTED, day.muted) for day in self.days if is_read and day.muted)
            return
        held = held_slugs(self.reader.user) if self.held_only else None
        for day in self.days:
            if is_read and not day.groups and not self.is_narrowed:
                yield Run(True, day, MUTED, [])
            for group in day.groups:
                if self.watch in (None, group.watch) and (places := self._places(day, group, is_read, held)):
                    yield Run(is_read, day, group.watch, places)

    def _places(self, day: SortedDay, group: Group, is_read: bool, held: set[str] | None) -> list[Place]:
        unread = self.reader.unread(day.day, group)
        if len(unread) == (len(group.places) if is_read else 0) or held == set():
            return []
        places = group.places
        if 0 < len(unread) < len(places):
            places = [place for place in places if (place.key in unread) != is_read]
        if held:
            words = _words_used(tuple(place.key for place in group.places))
            return [place for place in places if not held.isdisjoint(words[place.key])]
        return places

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

    return remember(("words used", keys), find, weight=1 + len(keys) // 10)
