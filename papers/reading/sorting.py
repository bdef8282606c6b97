"""Sorting the papers of some days under a reader's watches: each paper once a day, muted ones apart.

All is cached by day, so a new listing costs a reader that day's sorting and no other's. A day's entries and
a search's matches are shared between readers.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from papers.caching import remember, remember_days, using_cache
from papers.edition import Topic
from papers.listings import Card
from papers.models import Entry, Listing, Paper
from papers.reading.models import Filters, Watch
from papers.records import Kind
from papers.search.index import keys_among
from papers.search.query import InvalidQuery, parse_query

_PLACES_IN_A_WEIGHT = 40

Kinds = tuple[Kind, ...]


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


@dataclass(frozen=True)
class _Listed:
    """All of one day's entries."""

    by_category: dict[str, list[Place]]
    keys_by_kind: dict[int, set[int]]


class _Claim(NamedTuple):
    """A watch's claim on a paper. The least wins: a search, then where it is new, then the narrowest."""

    is_subject: bool
    kind: int
    breadth: int
    watch: int
    place: Place


def sort_days(watches: Sequence[Watch], filters: Filters, first: date, last: date) -> list[SortedDay]:
    """The days that have papers for these watches, newest first. Readers with the same choices share them."""
    kinds = (
        Kind.NEW,
        *([Kind.CROSS_LIST] if filters.cross_lists else []),
        *([Kind.REPLACEMENT] if filters.replacements else []),
    )
    choices = repr(([(watch.kind, watch.value, watch.since) for watch in watches], kinds, filters.mutes))
    with using_cache():  # also when marking papers read, and for digests
        days = _days_between(first, last)
        found = remember_days(
            ("sorted day", choices),
            days,
            lambda missing: _sort(watches, kinds, filters.mutes, missing),
            weigh=lambda day: 1 + sum(len(group.places) for group in day.groups) // _PLACES_IN_A_WEIGHT,
        )
    return [found[day] for day in days if found[day].groups or found[day].muted]


def muted_keys(mutes: Sequence[str], first: date, last: date) -> set[int]:
    """The papers listed on these days, in any category, that a mute matches."""
    with using_cache():
        days = _days_between(first, last)
        return {key for term in mutes for keys in _matches(term, tuple(Kind), days).values() for key in keys}


def _days_between(first: date, last: date) -> list[date]:
    listed = Listing.objects.values_list("day", flat=True)
    return remember(
        ("listing days", first, last),
        lambda: list(listed.filter(day__range=(first, last)).order_by("-day")),
        depends_on=[Topic.PAPERS],
    )


def _sort(
    watches: Sequence[Watch], kinds: Kinds, mutes: Sequence[str], days: Sequence[date]
) -> dict[date, SortedDay]:
    listed = _listed(days)
    searches = {*mutes, *(watch.value for watch in watches if not watch.subject)}
    matches = {text: _matches(text, kinds, days) for text in searches}
    sorted_days = {}
    for day in days:
        matched = {text: keys[day] for text, keys in matches.items()}
        claims = _claims(watches, kinds, listed[day], matched)
        has_begun = [day >= (watch.since or date.min) for watch in watches]
        sorted_days[day] = _sort_day(day, claims, has_begun, {term: matched[term] for term in mutes})
    return sorted_days


def _claims(
    watches: Sequence[Watch], kinds: Kinds, listed: _Listed, matched: dict[str, set[int]]
) -> Iterator[_Claim]:
    for index, watch in enumerate(watches):
        categories = watch.subject.categories if watch.subject else frozenset()
        if categories:
            places = [place for category in categories for place in listed.by_category.get(category, ())]
        else:
            keys = matched.get(watch.value, ())
            places = [place for some in listed.by_category.values() for place in some if place.key in keys]
        for place in places:
            if place.kind in kinds:
                yield _Claim(bool(categories), place.kind, len(categories), index, place)


def _sort_day(
    day: date, claims: Iterator[_Claim], has_begun: Sequence[bool], muted_by: dict[str, set[int]]
) -> SortedDay:
    winners: dict[int, _Claim] = {}
    first_entries: dict[int, int] = {}
    watched = set()  # the papers that a watch which had begun by that day asks for
    for claim in claims:
        key, entry = claim.place.key, claim.place.entry
        winners[key] = min(claim, winners.get(key, claim))
        first_entries[key] = min(entry, first_entries.get(key, entry))
        if has_begun[claim.watch]:
            watched.add(key)
    muting = [term for term, keys in muted_by.items() if not keys.isdisjoint(winners)]
    all_muted = set[int]().union(*muted_by.values())
    places: dict[int, list[Place]] = defaultdict(list)
    muted: list[Place] = []
    for key in sorted(winners, reverse=True):
        place = winners[key].place
        if place.entry != first_entries[key]:
            place = place._replace(entry=first_entries[key])
        (muted if key in all_muted else places[winners[key].watch]).append(place)
    groups = [
        Group(index, places[index], frozenset(place.key for place in places[index] if place.key in watched))
        for index in sorted(places)
    ]
    latest_entry = max((place.entry for group in groups for place in group.places), default=0)
    return SortedDay(day, groups, muted, muting, latest_entry)


def _listed(days: Sequence[date]) -> dict[date, _Listed]:
    def read(missing: Sequence[date]) -> dict[date, _Listed]:
        found = {day: _Listed(defaultdict(list), defaultdict(set)) for day in missing}
        entries = Entry.objects.visible().filter(day__in=missing)
        for day, key, category, kind, entry in entries.values_list("day", "paper", "category", "kind", "id"):
            found[day].by_category[category].append(Place(key, category, kind, entry))
            found[day].keys_by_kind[kind].add(key)
        return found

    return remember_days(
        "listed",
        days,
        read,
        weigh=lambda listed: 1 + 2 * sum(map(len, listed.by_category.values())) // _PLACES_IN_A_WEIGHT,
    )


def _matches(text: str, kinds: Kinds, days: Sequence[date]) -> dict[date, set[int]]:
    def find(missing: Sequence[date]) -> dict[date, set[int]]:
        keys = {
            day: set[int]().union(*(listed.keys_by_kind.get(kind, ()) for kind in kinds))
            for day, listed in _listed(missing).items()
        }
        matching = _matching(text, set[int]().union(*keys.values()))
        return {day: keys[day] & matching for day in missing}

    return remember_days(("matches", text, kinds), days, find)


def _matching(text: str, keys: Collection[int]) -> set[int]:
    try:
        query = parse_query(text)
    except InvalidQuery:  # kept under rules that have changed since
        return set()
    return {query.arxiv_id.key} if query.arxiv_id else keys_among(query.condition, keys)
