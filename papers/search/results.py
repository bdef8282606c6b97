"""Finding papers."""

import re
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import F, Max, Min

from papers.caching import remember
from papers.edition import Topic
from papers.listings import PAGE_SIZE, papers_by_key
from papers.models import Paper, PaperQuerySet
from papers.search import index
from papers.search.query import InvalidQuery, Query, parse_query
from papers.search.ranking import tiers

MOST_COUNTED = 100  # counting every match of a common word would take longer than the page


@dataclass(frozen=True)
class Cursor:
    """The last result of a page."""

    tier: int
    paper_key: int

    def __str__(self) -> str:
        return f"{self.tier}.{self.paper_key}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        if match := re.fullmatch(r"([0-9])\.([0-9]{1,15})", text):
            return cls(int(match[1]), int(match[2]))
        raise InvalidQuery("This is not a place in the results. Search again to start from the first page.")


@dataclass(frozen=True)
class Search:
    query: Query
    since: date | None = None  # listing days, both included
    until: date | None = None
    best_first: bool = False
    after: Cursor | None = None


@dataclass(frozen=True)
class Results:
    papers: list[Paper]
    next: Cursor | None
    count: int  # from this page on; it stops just above MOST_COUNTED


def papers_matching(text: str) -> PaperQuerySet:
    """Blank text matches every visible paper. Text that `parse_query` refuses matches none."""
    papers = Paper.objects.visible()
    if not text.strip():
        return papers
    try:
        query = parse_query(text)
    except InvalidQuery:
        return papers.none()
    return papers.filter(id__in=index.all_keys(query.condition))


def search_page(search: Search, *, size: int = PAGE_SIZE, columns: tuple[str, ...] = ()) -> Results:
    if ids := search.query.arxiv_ids:
        held = Paper.objects.visible().in_bulk([each.key for each in ids])
        return Results([held[each.key] for each in ids if each.key in held], None, len(held))
    places = _places(search, max(size, MOST_COUNTED) + 1)
    keys = [place.paper_key for place in places[:size]]
    papers = papers_by_key(keys, columns=columns)
    cursor = places[size - 1] if len(places) > size else None
    return Results([papers[key] for key in keys], cursor, len(places))


def _places(search: Search, count: int) -> list[Cursor]:
    conditions = tiers(search.query) if search.best_first else [search.query.condition]
    start = search.after or Cursor(0, index.NO_LIMIT)
    whole = index.EVERYWHERE
    if search.since or search.until or search.query.days:
        first, last = search.query.days or (date.min, date.max)
        days = (max(first, search.since or first), min(last, search.until or last))
        whole = remember(("search days", days), lambda: _stretch_of(days), depends_on=[Topic.PAPERS])
    rest = replace(whole, below=min(whole.below, start.paper_key))
    places: list[Cursor] = []
    for tier, condition in enumerate(conditions):
        if tier >= start.tier and len(places) < count:
            within = rest if tier == start.tier else whole
            keys = index.newest_keys(condition, count=count - len(places), within=within)
            places += [Cursor(tier, key) for key in keys]
    return places


def _stretch_of(days: tuple[date, date]) -> index.Stretch:
    """The keys between which these days' papers lie, so that the index need not pass over all others."""
    key = F("id") + 0  # or the database would walk through the papers in key order, looking for these days
    ends = Paper.objects.filter(day__range=days).aggregate(low=Min(key, default=0), high=Max(key, default=0))
    return index.Stretch(ends["low"] - 1, ends["high"] + 1, days)
