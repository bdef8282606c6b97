"""Finding papers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from django.db.models import F, Max, Min

from papers.caching import remember
from papers.edition import Topic
from papers.listings import PAGE_SIZE, papers_by_key
from papers.models import Paper, PaperQuerySet
from papers.search import index
from papers.search.query import InvalidQuery, Query, parse_query
from papers.search.ranking import Scorer, tier_of, tier_tests, tiers
from peerrev.core import sql

MOST_COUNTED = 100  # counting every match of a common word would take longer than the page
BATCH = 2 * PAGE_SIZE  # of a tier's papers, the newest so many are scored and shown, and then the next


@dataclass(frozen=True)
class Cursor:
    """The last result of a page. Results go on below `paper_key`, or in the batch that begins below it."""

    tier: int
    paper_key: int
    rank: tuple[int, int] | None = None  # in that batch: its score and its key

    def __str__(self) -> str:
        return ".".join(map(str, (self.tier, self.paper_key, *(self.rank or ()))))

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        if match := re.fullmatch(r"([0-9])\.([0-9]{1,15})(?:\.([0-9]{1,9})\.([0-9]{1,15}))?", text):
            return cls(int(match[1]), int(match[2]), (int(match[3]), int(match[4])) if match[3] else None)
        raise InvalidQuery("This is not a place in the results. Search again to start from the first page.")

    @property
    def key(self) -> int:
        return self.rank[1] if self.rank else self.paper_key


@dataclass(frozen=True)
class Search:
    query: Query
    since: date | None = None  # listing days, both included
    until: date | None = None
    best_first: bool = False
    after: Cursor | None = None
    passage: str = ""  # in place of a query, text that is too long for one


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
    """Only papers that match. `papers.search.instead` has what to offer when there are few."""
    if search.passage:
        return Results([], None, 0)
    counted = max(size, MOST_COUNTED) + 1
    if search.query.arxiv_ids:
        places = _listed(search)
        count = len(places)
    elif search.best_first and tier_tests(search.query):
        places, count = _best(search, size + 1, counted)
    else:
        places = _newest(search, counted)
        count = len(places)
    keys = [place.key for place in places[:size]]
    papers = papers_by_key(keys, columns=columns)
    cursor = places[size - 1] if len(places) > size else None
    return Results([papers[key] for key in keys], cursor, count)


def _listed(search: Search) -> list[Cursor]:
    """In the order in which the ids were given."""
    keys = [each.key for each in search.query.arxiv_ids]
    if search.after:
        keys = keys[keys.index(search.after.key) + 1 :] if search.after.key in keys else []
    held = set(Paper.objects.visible().filter(id__in=keys).values_list("id", flat=True))
    return [Cursor(0, key) for key in keys if key in held]


def _newest(search: Search, count: int) -> list[Cursor]:
    within = _stretch(search)
    if search.after:
        within = replace(within, below=min(within.below, search.after.key))
    keys = index.newest_keys(search.query.condition, count=count, within=within, is_rare=search.query.is_rare)
    return [Cursor(0, key) for key in keys]


def _best(search: Search, wanted: int, counted: int) -> tuple[list[Cursor], int]:
    """At least the places wanted, if there are so many, and the count."""
    if search.after:
        places = list(islice(_by_tiers(search), counted))
        return places, len(places)
    keys = [place.key for place in _newest(search, counted)]
    if len(keys) > MOST_COUNTED:
        return list(islice(_by_tiers(search), wanted)), len(keys)
    # These are all, so the index need not be asked about each tier.
    tests, score = tier_tests(search.query), Scorer(search.query)
    by_tier = defaultdict(list)
    for key, title, text in sorted(_texts(keys), reverse=True):
        by_tier[tier_of(text, tests)].append((score(key, title, text), key))
    places = []
    for tier, ranks in sorted(by_tier.items()):
        for start in range(0, len(ranks), BATCH):
            places += _in_order(tier, ranks[start : start + BATCH])
    return places, len(keys)


def _by_tiers(search: Search) -> Iterator[Cursor]:
    whole, score = _stretch(search), Scorer(search.query)
    start = search.after or Cursor(0, index.NO_LIMIT)
    for tier, condition in list(enumerate(tiers(search.query)))[start.tier :]:
        below, after = (start.paper_key, start.rank) if tier == start.tier else (index.NO_LIMIT, None)
        while below:
            within = replace(whole, below=min(whole.below, below))
            keys = index.newest_keys(
                condition, count=BATCH, within=within, is_rare=tier == 0 or search.query.is_rare
            )
            places = _in_order(tier, [(score(*row), row[0]) for row in _texts(keys)])
            yield from (place for place in places if not after or (place.rank or after) < after)
            below, after = keys[-1] if len(keys) == BATCH else 0, None


def _texts(keys: list[int]) -> list[tuple[int, str, str]]:
    query = f"SELECT id, title_text, search_text FROM papers_paper WHERE id IN {sql.marks(keys)}"
    return sql.rows(query, *keys) if keys else []


def _in_order(tier: int, ranks: list[tuple[int, int]]) -> list[Cursor]:
    """The cursors name the batch by its newest paper, so that later arrivals leave it as it is."""
    below = max((key for _, key in ranks), default=0) + 1
    return [Cursor(tier, below, rank) for rank in sorted(ranks, reverse=True)]


def _stretch(search: Search) -> index.Stretch:
    if not (search.since or search.until or search.query.days):
        return index.EVERYWHERE
    first, last = search.query.days or (date.min, date.max)
    days = (max(first, search.since or first), min(last, search.until or last))
    return remember(("search days", days), lambda: _stretch_of(days), depends_on=[Topic.PAPERS])


def _stretch_of(days: tuple[date, date]) -> index.Stretch:
    """The keys between which these days' papers lie, so that the index need not pass over all others."""
    key = F("id") + 0  # or the database would walk through the papers in key order, looking for these days
    ends = Paper.objects.filter(day__range=days).aggregate(low=Min(key, default=0), high=Max(key, default=0))
    return index.Stretch(ends["low"] - 1, ends["high"] + 1, days)
