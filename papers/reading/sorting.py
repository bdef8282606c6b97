"""Sorting the papers of some days under a reader's watches: each paper once a day, muted ones apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from papers.caching import remember
from papers.listings import Card, entry_condition
from papers.models import Entry, EntryQuerySet, Paper
from papers.reading.models import Filters, Watch
from papers.records import Kind
from papers.search.index import all_keys
from papers.search.query import InvalidQuery, parse_query
from peerrev.core import sql

Row = tuple[date, int, str, int, int]  # an entry's day, paper, category, kind and id
_COLUMNS = ("day", "paper_id", "category", "kind", "id")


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
    since_watched: frozenset[int]  # the papers that were not listed before the reader began to watch for them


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


class _Claim(NamedTuple):
    """A watch's claim on a paper. The least wins: a search, then where it is new, then the narrowest."""

    is_subject: bool
    kind: int
    breadth: int
    watch: int
    category: str


def _sort(
    watches: Sequence[Watch], kinds: Sequence[Kind], mutes: Sequence[str], first: date, last: date
) -> list[SortedDay]:
    breadths = [_breadth(watch) for watch in watches]
    starts = [watch.since or date.min for watch in watches]

    @cache
    def claim_of(index: int, category: str, kind: int) -> _Claim:
        return _Claim(breadths[index] > 0, kind, breadths[index], index, category)

    # By day and paper: the winning claim, the first entry, and whether any of its watches had begun.
    claimed: dict[date, dict[int, tuple[_Claim, int, bool]]] = defaultdict(dict)
    for index, (day, key, category, kind, entry) in _found(watches, first, last):
        if kind in kinds:
            claim, was_watched = claim_of(index, category, kind), day >= starts[index]
            if rival := claimed[day].get(key):
                claim, entry = min(claim, rival[0]), min(entry, rival[1])
                was_watched |= rival[2]
            claimed[day][key] = claim, entry, was_watched
    muted_keys = {term: _matching_keys(term, first, last) for term in mutes}
    return [_sort_day(day, claimed[day], muted_keys) for day in sorted(claimed, reverse=True)]


def _sort_day(
    day: date, claimed: dict[int, tuple[_Claim, int, bool]], muted_keys: dict[str, set[int]]
) -> SortedDay:
    muting = {term: found for term, keys in muted_keys.items() if (found := keys & claimed.keys())}
    all_muted = set[int]().union(*muting.values())
    places: dict[int, list[Place]] = defaultdict(list)
    since_watched: dict[int, list[int]] = defaultdict(list)
    muted = []
    for key in sorted(claimed, reverse=True):
        claim, entry, was_watched = claimed[key]
        place = Place(key, claim.category, claim.kind, entry)
        if key in all_muted:
            muted.append(place)
            continue
        places[claim.watch].append(place)
        if was_watched:
            since_watched[claim.watch].append(key)
    groups = [Group(index, places[index], frozenset(since_watched[index])) for index in sorted(places)]
    latest_entry = max((place.entry for group in groups for place in group.places), default=0)
    return SortedDay(day, groups, muted, list(muting), latest_entry)


def _found(watches: Sequence[Watch], first: date, last: date) -> list[tuple[int, Row]]:
    """Every entry that a watch asks for, with that watch's index. All categories share one query."""
    found = []
    watchers: dict[str, list[int]] = defaultdict(list)
    for index, watch in enumerate(watches):
        if subject := watch.subject:
            for category in subject.categories:
                watchers[category].append(index)
        else:
            found += [(index, row) for row in _matches(watch.value, first, last)]
    if watchers:
        watched, categories = entry_condition(watchers)
        entries = f"SELECT {', '.join(_COLUMNS)} FROM papers_entry WHERE day BETWEEN %s AND %s AND {watched}"
        rows = sql.rows(entries, first, last, *categories)
        found += [(index, row) for row in rows for index in watchers[row[2]]]
    return found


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
