"""Sorting the papers of some days under a reader's watches: each paper once a day, muted ones apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from papers.caching import remember
from papers.listings import Card
from papers.models import Entry, EntryQuerySet, Paper
from papers.reading.models import Filters, Watch
from papers.records import Kind
from papers.search.index import all_keys
from papers.search.query import InvalidQuery, parse_query

Row = tuple[date, int, str, int, int]  # an entry's day, paper, category, kind and id
_COLUMNS = ("day", "paper", "category", "kind", "id")


class Place(NamedTuple):
    """A paper under one watch."""

    key: int
    category: str
    kind: int
    entry: int  # the id of the first entry that brought it; ids rise as entries arrive

    def card(self, paper: Paper, day: date) -> Card:
        # A replacement is announced alike in all its categories, so any of them may have brought it.
        category = paper.primary_category if self.kind == Kind.REPLACEMENT else self.category
        return Card(paper, day, category, Kind(self.kind))


@dataclass(frozen=True)
class Group:
    watch: int  # its index among the watches
    places: list[Place]  # the highest id first
    news: frozenset[int]  # the papers that were not listed before the reader began to watch for them


@dataclass(frozen=True)
class SortedDay:
    day: date
    groups: list[Group]  # none is empty
    muted: list[Place]
    muted_by: list[str]
    latest_entry: int  # of all its groups' places


def sort_days(watches: Sequence[Watch], filters: Filters, first: date, last: date) -> list[SortedDay]:
    """The days that have papers for these watches, newest first. Readers with the same choices share them."""
    kinds = (
        Kind.NEW,
        *([Kind.CROSS_LIST] if filters.cross_lists else []),
        *([Kind.REPLACEMENT] if filters.replacements else []),
    )
    choices = (tuple((w.kind, w.value, w.since) for w in watches), kinds, tuple(filters.mutes))
    breadth = sum(_breadth(watch) or 1 for watch in watches)
    return remember(
        ("sorted days", choices, first, last),
        lambda: _sort(watches, kinds, filters.mutes, first, last),
        weight=1 if first == last else min(10 * breadth, 500),
    )


def _breadth(watch: Watch) -> int:
    return len(watch.subject.categories) if watch.subject else 0


def _sort(
    watches: Sequence[Watch], kinds: Sequence[Kind], mutes: Sequence[str], first: date, last: date
) -> list[SortedDay]:
    breadths = [_breadth(watch) for watch in watches]
    starts = [watch.since or date.min for watch in watches]
    # A search has the first claim on a paper, then the category where it is new, then the narrowest.
    claims: dict[date, dict[int, list[tuple[bool, int, int, int, str, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for index, (day, key, category, kind, entry) in _found(watches, first, last):
        if kind in kinds:
            claims[day][key].append((breadths[index] > 0, kind, breadths[index], index, category, entry))
    muted_keys = {term: _matching_keys(term, first, last) for term in mutes}
    all_muted = set[int]().union(*muted_keys.values())

    days = []
    for day, papers in sorted(claims.items(), reverse=True):
        places: dict[int, list[Place]] = defaultdict(list)
        news: dict[int, list[int]] = defaultdict(list)
        muted = []
        for key, rivals in sorted(papers.items(), reverse=True):
            _, kind, _, index, category, _ = min(rivals)
            place = Place(key, category, kind, min(rival[5] for rival in rivals))
            if key in all_muted:
                muted.append(place)
                continue
            places[index].append(place)
            if day >= starts[index] or any(day >= starts[rival[3]] for rival in rivals):
                news[index].append(key)
        groups = [Group(index, places[index], frozenset(news[index])) for index in sorted(places)]
        muted_by = [term for term, keys in muted_keys.items() if any(place.key in keys for place in muted)]
        latest_entry = max((place.entry for group in groups for place in group.places), default=0)
        days.append(SortedDay(day, groups, muted, muted_by, latest_entry))
    return days


def _found(watches: Sequence[Watch], first: date, last: date) -> Iterable[tuple[int, Row]]:
    """Every entry that a watch asks for, with that watch's index. All categories share one query."""
    watchers: dict[str, list[int]] = defaultdict(list)
    for index, watch in enumerate(watches):
        if subject := watch.subject:
            for category in subject.categories:
                watchers[category].append(index)
        else:
            yield from ((index, row) for row in _matches(watch.value, first, last))
    entries = Entry.objects.visible().filter(category__in=sorted(watchers), day__range=(first, last))
    for row in entries.values_list(*_COLUMNS):
        yield from ((index, row) for index in watchers[row[2]])


def _matches(query: str, first: date, last: date) -> list[Row]:
    return remember(
        ("matching entries", query, first, last),
        lambda: list(_matching_entries(query, first, last).values_list(*_COLUMNS)),
        weight=1 if first == last else 20,
    )


def _matching_keys(query: str, first: date, last: date) -> set[int]:
    return remember(
        ("matching keys", query, first, last),
        lambda: set(_matching_entries(query, first, last).values_list("paper", flat=True)),
        weight=1 if first == last else 20,
    )


def _matching_entries(text: str, first: date, last: date) -> EntryQuerySet:
    """Asks the index itself: `papers_matching` would read the row of every match of every year."""
    entries = Entry.objects.visible().filter(day__range=(first, last))
    try:
        query = parse_query(text)
    except InvalidQuery:  # kept under rules that have changed since
        return entries.none()
    return entries.filter(paper__in=[query.arxiv_id.key] if query.arxiv_id else all_keys(query.condition))
