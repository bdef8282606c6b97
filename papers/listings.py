"""Reading listings a page at a time: newest day first, and within a day the highest id first."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from papers.caching import remember
from papers.edition import Topic
from papers.models import HIDDEN_KEYS, Entry, EntryQuerySet, Listing, Paper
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
    return Page(_cards(scope, places[:size], kinds, columns), cursor)


def papers_by_key(keys: Collection[int], *, columns: tuple[str, ...] = ()) -> dict[int, Paper]:
    """For a page of keys that have been found among the visible papers. No columns means all."""
    papers = sql.objects(Paper, f"WHERE id IN {sql.marks(keys)}", *keys, only=columns) if keys else []
    return {paper.id: paper for paper in papers}


def _cards(
    scope: Scope, places: list[tuple[date, int]], kinds: Collection[Kind], columns: tuple[str, ...]
) -> list[Card]:
    if not places:
        return []
    keys = [key for _, key in places]
    papers, categories = papers_by_key(keys, columns=columns), scope.categories
    found: dict[tuple[date, int], list[tuple[int, bool, str]]] = defaultdict(list)
    entries = "SELECT day, paper_id, category, kind FROM papers_entry WHERE paper_id IN "
    for day, key, category, kind in sql.rows(entries + sql.marks(keys), *keys):
        if kind in kinds and (not categories or category in categories):
            found[day, key].append((kind, category != papers[key].primary_category, category))
    cards = []
    for day, key in places:
        if found[day, key]:  # else an import has just moved it to another day
            kind, _, category = min(found[day, key])
            cards.append(Card(papers[key], day, category, Kind(kind)))
    return cards


def day_summaries(scope: Scope, days: Collection[date]) -> dict[date, DaySummary]:
    if not days:
        return {}
    in_scope, categories = entry_condition(scope.categories)
    # A paper counts once: as new if it is new in any category of the scope. It may also be replaced that day.
    counts = f"""
        SELECT day, state, COUNT(*) FILTER (WHERE lowest = {Kind.NEW:d}),
            COUNT(*) FILTER (WHERE lowest = {Kind.CROSS_LIST:d}),
            COUNT(*) FILTER (WHERE highest = {Kind.REPLACEMENT:d})
        FROM papers_listing LEFT JOIN (
            SELECT day, MIN(kind) AS lowest, MAX(kind) AS highest FROM papers_entry
            WHERE day IN {sql.marks(days)} AND {in_scope} GROUP BY day, paper_id
        ) AS listed USING (day)
        WHERE day IN {sql.marks(days)} GROUP BY day, state
    """
    found = {row[0]: DaySummary(*row) for row in sql.rows(counts, *days, *categories, *days)}
    return {day: found.get(day) or DaySummary(day, "", 0, 0, 0) for day in days}


def neighbouring_days(scope: Scope, day: date) -> tuple[date | None, date | None]:
    """The nearest days before and after `day` on which the scope has papers."""

    def nearest(side: str, order: str) -> date | None:
        in_scope, categories = entry_condition(scope.categories)
        # Not EXISTS, which PostgreSQL may turn into a join with the entries of every day.
        has_papers = f"(SELECT 1 FROM papers_entry WHERE day = papers_listing.day AND {in_scope} LIMIT 1) = 1"
        clauses = f"WHERE day {side} %s AND {has_papers} ORDER BY day {order}"
        listing = sql.first(Listing, clauses, day, *categories)
        return listing.day if listing else None

    key = ("neighbouring days", scope.code, day)
    return remember(key, lambda: (nearest("<", "DESC"), nearest(">", "ASC")), depends_on=[Topic.PAPERS])


def entry_condition(categories: Collection[str]) -> tuple[str, list[str]]:
    """`entries_in` as plain SQL, with its parameters. No categories means all."""
    visible, codes = f"paper_id NOT IN ({HIDDEN_KEYS})", sorted(categories)
    return f"{visible} AND category IN {sql.marks(codes)}" if codes else visible, codes
