"""Reading listings a page at a time: newest day first, and within a day the highest id first."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from papers.caching import remember
from papers.edition import Topic
from papers.models import Entry, EntryQuerySet, Listing, Paper
from papers.records import Kind
from papers.scopes import Scope
from peerrev.core import sql

PAGE_SIZE = 30
NEW_AND_CROSS_LISTED = (Kind.NEW, Kind.CROSS_LIST)


class InvalidCursor(ValueError):
    pass


@dataclass(frozen=True)
class Cursor:
    """The last card of a page. Unlike a page number, it holds its place when new papers arrive."""

    day: date
    paper_key: int

    def __str__(self) -> str:
        return f"{self.day}.{self.paper_key}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        try:
            if match := re.fullmatch(r"([0-9-]{10})\.([0-9]{1,15})", text):
                return cls(date.fromisoformat(match[1]), int(match[2]))
        except ValueError:
            pass
        raise InvalidCursor("This is not a place in a listing. Start again from the first page.")


@dataclass(frozen=True)
class Card:
    """A paper as it appears in one place."""

    paper: Paper
    day: date | None
    category: str
    kind: Kind

    @classmethod
    def of(cls, paper: Paper) -> "Card":
        """For a paper shown outside any listing."""
        return cls(paper, paper.day, paper.primary_category, Kind.NEW)

    @property
    def is_replacement(self) -> bool:
        return self.kind is Kind.REPLACEMENT


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    next: Cursor | None


@dataclass(frozen=True)
class DaySummary:
    day: date
    state: str
    new: int
    cross_listed: int
    replaced: int


def entries_in(scope: Scope) -> EntryQuerySet:
    entries = Entry.objects.visible()
    return entries.filter(category__in=sorted(scope.categories)) if scope.subjects else entries


def listing_page(
    scope: Scope,
    *,
    day: date | None = None,
    after: Cursor | None = None,
    kinds: Collection[Kind] = NEW_AND_CROSS_LISTED,
    among: QuerySet[Paper] | None = None,
    size: int = PAGE_SIZE,
    columns: tuple[str, ...] = (),
) -> Page:
    """Each paper once a day, however many of the scope's categories list it."""
    entries = entries_in(scope).filter(kind__in=kinds)
    shown = entries if among is None else entries.filter(paper__in=among.values("id"))
    if day:
        shown = shown.filter(day=day)
    if after:
        shown = shown.filter(Q(day__lt=after.day) | Q(paper__lt=after.paper_key), day__lte=after.day)
    places = list(shown.order_by("-day", "-paper_id").values_list("day", "paper_id").distinct()[: size + 1])
    cursor = Cursor(*places[size - 1]) if len(places) > size else None
    return Page(_cards(entries, places[:size], columns), cursor)


def papers_by_key(keys: Collection[int], *, columns: tuple[str, ...] = ()) -> dict[int, Paper]:
    """For a page of keys that have been found among the visible papers. No columns means all."""
    found = sql.objects(Paper, f"WHERE id IN {sql.marks(keys)}", *keys, only=columns) if keys else []
    return {paper.id: paper for paper in found}


def _cards(entries: EntryQuerySet, places: list[tuple[date, int]], columns: tuple[str, ...]) -> list[Card]:
    papers = papers_by_key([key for _, key in places], columns=columns)
    found: dict[tuple[date, int], list[tuple[int, bool, str]]] = defaultdict(list)
    own = entries.filter(paper__in=papers)
    for day, key, category, kind in own.values_list("day", "paper", "category", "kind"):
        found[day, key].append((kind, category != papers[key].primary_category, category))
    cards = []
    for day, key in places:
        if found[day, key]:  # else an import has just moved it to another day
            kind, _, category = min(found[day, key])
            cards.append(Card(papers[key], day, category, Kind(kind)))
    return cards


def day_summaries(scope: Scope, days: Collection[date]) -> dict[date, DaySummary]:
    """A paper counts once: as new if it is new in any category of the scope. It may also be replaced."""

    def papers(*kinds: Kind) -> Count:
        return Count("paper", distinct=True, filter=Q(kind__in=kinds))

    by_day = entries_in(scope).filter(day__in=days).values_list("day")
    counted = by_day.annotate(
        new=papers(Kind.NEW), listed=papers(*NEW_AND_CROSS_LISTED), replaced=papers(Kind.REPLACEMENT)
    )
    counts = {day: (new, listed - new, replaced) for day, new, listed, replaced in counted}
    states = dict(Listing.objects.filter(day__in=days).values_list("day", "state"))
    return {day: DaySummary(day, states.get(day, ""), *counts.get(day, (0, 0, 0))) for day in days}


def neighbouring_days(scope: Scope, day: date) -> tuple[date | None, date | None]:
    """The nearest days before and after `day` on which the scope has papers."""

    def find() -> tuple[date | None, date | None]:
        # Not EXISTS, which PostgreSQL may turn into a join with the entries of every day.
        an_entry = Subquery(entries_in(scope).filter(day=OuterRef("day")).values("day")[:1])
        days = Listing.objects.alias(entry=an_entry).filter(entry__isnull=False).values_list("day", flat=True)
        return days.filter(day__lt=day).last(), days.filter(day__gt=day).first()

    return remember(("neighbouring days", scope.categories, day), find, depends_on=[Topic.PAPERS])
