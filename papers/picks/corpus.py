"""The site's papers as features. These are the same for every reader, so each process keeps them."""

import secrets
import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

import numpy as np
from django.db.models import QuerySet

from papers.models import Entry, Listing, Paper
from papers.picks.engine.background import Background, Features, build_background
from papers.picks.engine.spelling import Spellings
from papers.picks.engine.terms import Text
from papers.picks.engine.vectors import Integers
from papers.picks.memory import release_freed_memory
from papers.picks.models import METHOD, StoredBackground
from papers.records import Kind

BACKGROUND_PAPERS = 10_000  # the newest: two weeks of arXiv
STOPGAP_PAPERS = 3000  # of a background that a page has to build, which must be quick and small
DAYS_KEPT = 5
_BATCH = 1000

_working = threading.RLock()  # or each waiting request would do the same work, in memory of its own
_loaded: dict[str, Background] = {}


@dataclass(frozen=True)
class Day:
    """A listing's new papers. The hidden ones are among them, so that hiding need change nothing here."""

    keys: Integers
    texts: list[Text]
    features: Features
    _spellings: dict[int, Spellings] = field(default_factory=dict)

    def spellings(self, row: int) -> Spellings:
        if row not in self._spellings:
            self._spellings[row] = Spellings(self.texts[row])
        return self._spellings[row]


def texts_of(papers: QuerySet[Paper]) -> dict[int, Text]:
    """By key, rising."""
    rows = papers.order_by("id").values_list("id", "title_text", "abstract_text", "authors", "categories")
    return {key: Text(*fields) for key, *fields in rows}


def visible_texts(keys: Collection[int]) -> dict[int, Text]:
    return texts_of(Paper.objects.visible().filter(id__in=keys)) if keys else {}


def refresh_background() -> None:
    """For a background job. Built anew once a quarter as many papers have arrived as it has seen."""
    with _working:
        stored = _stored()
        if stored is None or _is_outgrown(stored, 0.25):
            _build(BACKGROUND_PAPERS)


def current_background() -> Background:
    """If that job has yet to build a usable one, a stopgap."""
    with _working:
        stored = _stored()
        if stored is None or (stored.papers < STOPGAP_PAPERS and _is_outgrown(stored, 1)):
            stored = _build(STOPGAP_PAPERS)
        if stored.token not in _loaded:
            stored = StoredBackground.objects.get() if stored.get_deferred_fields() else stored
            _loaded.clear()
            _day.cache_clear()
            _loaded[stored.token] = Background.from_bytes(bytes(stored.arrays))
        return _loaded[stored.token]


def day_of(day: date, background: Background) -> Day:
    revision = Listing.objects.filter(day=day).values_list("revision", flat=True).first()
    with _working:
        return _day(day, revision, background)


@lru_cache(DAYS_KEPT)
def _day(day: date, revision: int | None, background: Background) -> Day:
    new = Entry.objects.filter(day=day, kind=Kind.NEW).values("paper")
    texts = texts_of(Paper.objects.filter(id__in=new))
    features = background.features(list(texts.values()))
    release_freed_memory()
    return Day(np.array(list(texts), np.int64), list(texts.values()), features)


def _stored() -> StoredBackground | None:
    return StoredBackground.objects.filter(method=METHOD).defer("arrays").first()


def _is_outgrown(stored: StoredBackground, share: float) -> bool:
    enough = int(stored.papers * share) + 1
    if stored.papers + enough <= BACKGROUND_PAPERS:  # it saw them all, and older ones may have come since
        return Paper.objects.order_by("id").values("id")[stored.papers + enough - 1 :].exists()
    return Paper.objects.filter(id__gt=stored.newest_key).order_by("id").values("id")[enough - 1 :].exists()


def _build(papers: int) -> StoredBackground:
    keys = sorted(Paper.objects.order_by("-id").values_list("id", flat=True)[:papers])

    def batches() -> Iterator[list[Text]]:
        for start in range(0, len(keys), _BATCH):
            yield list(texts_of(Paper.objects.filter(id__in=keys[start : start + _BATCH])).values())

    stored = StoredBackground(
        pk=1,
        token=secrets.token_hex(16),
        method=METHOD,
        papers=len(keys),
        newest_key=max(keys, default=0),
        arrays=build_background(keys, batches()).to_bytes(),
    )
    StoredBackground.objects.bulk_create(
        [stored],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["token", "method", "papers", "newest_key", "arrays"],
    )
    release_freed_memory()
    return stored
