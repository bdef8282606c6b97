"""Finding papers."""

import re
from dataclasses import dataclass
from datetime import date

from django.db.models import Max

from papers.listings import PAGE_SIZE
from papers.models import Paper, PaperQuerySet
from papers.search import index
from papers.search.query import InvalidQuery, Query, parse_query
from papers.search.ranking import tiers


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


def papers_matching(text: str) -> PaperQuerySet:
    """Blank text matches every visible paper. Text that `parse_query` refuses matches none."""
    papers = Paper.objects.visible()
    if not text.strip():
        return papers
    try:
        query = parse_query(text)
    except InvalidQuery:
        return papers.none()
    if query.arxiv_id:
        return papers.filter(id=query.arxiv_id.key)
    return papers.filter(id__in=index.all_keys(query.condition))


def search_page(search: Search, *, size: int = PAGE_SIZE) -> Results:
    if search.query.arxiv_id:
        return Results(list(Paper.objects.visible().filter(id=search.query.arxiv_id.key)), None)
    places = _places(search, size + 1)
    keys = [place.paper_key for place in places[:size]]
    papers = Paper.objects.visible().filter(id__in=keys).in_bulk()
    return Results(
        [papers[key] for key in keys if key in papers], places[size - 1] if places[size:] else None
    )


def _places(search: Search, count: int) -> list[Cursor]:
    conditions = tiers(search.query) if search.best_first else [search.query.condition]
    start = search.after or Cursor(0, index.NO_LIMIT)
    days = (search.since or date.min, search.until or date.max) if search.since or search.until else None
    ceiling = _key_above(search.until) if search.until else index.NO_LIMIT
    places: list[Cursor] = []
    for tier, condition in enumerate(conditions):
        if tier >= start.tier and len(places) < count:
            below = min(ceiling, start.paper_key) if tier == start.tier else ceiling
            keys = index.newest_keys(condition, count=count - len(places), below=below, days=days)
            places += [Cursor(tier, key) for key in keys]
    return places


def _key_above(day: date) -> int:
    """Lets the index start at the right place, where it would pass over every later paper."""
    return (Paper.objects.filter(day__lte=day).aggregate(key=Max("id"))["key"] or 0) + 1
