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
from papers.picks.engine.background import Background, build_background
from papers.picks.engine.candidates import Candidates, candidates
from papers.picks.engine.spelling import Spellings
from papers.picks.engine.terms import Text
from papers.picks.engine.vectors import Floats, Integers
from papers.picks.memory import release_freed_memory
from papers.picks.models import METHOD, StoredBackground
from papers.records import Kind
from peerrev.core.locks import Work, exclusively

BACKGROUND_PAPERS = 10_000  # the newest: two weeks of arXiv
STOPGAP_PAPERS = 3000  # of a background that a page has to build, which must be quick and small
OUTGROWN = 0.25  # the share of new papers at which the job builds it again
DAYS_KEPT = 5
_BATCH = 1000

_working = threading.RLock()  # or each waiting request would do the same work, in memory of its own
_loaded: dict[str, Background] = {}


@dataclass(frozen=True)
class Day:
    """A listing's new papers. The hidden ones are among them, so that hiding need change nothing here."""

    keys: Integers
    texts: list[Text]
    candidates: Candidates
    background: Background
    _words: dict[int, tuple[Spellings, Floats]] = field(default_factory=dict)

    def words(self, row: int) -> tuple[Spellings, Floats]:
        """One paper's, and how much each would tell of it."""
        if row not in self._words:
            spelt = Spellings(self.texts[row])
            own = self.candidates.features.words.values_of(row, spelt.terms)
            self._words[row] = spelt, own * self.background.telling(spelt.terms)
        return self._words[row]


def texts_of(papers: QuerySet[Paper]) -> dict[int, Text]:
    """By key, rising."""
    rows = papers.order_by("id").values_list("id", "title_text", "abstract_text", "authors", "categories")
    return {key: Text(*fields) for key, *fields in rows}


def visible_texts(keys: Collection[int]) -> dict[int, Text]:
    return texts_of(Paper.objects.visible().filter(id__in=keys)) if keys else {}


def refresh_background() -> None:
    """For background jobs. One builds it while the others wait."""
    with exclusively(Work.BACKGROUND):
        stored = _stored()
        if stored is None or _is_outgrown(stored, OUTGROWN):
            with _working:
                _build(BACKGROUND_PAPERS)


def current_background() -> Background:
    """If that job has yet to build a usable one, a stopgap."""
    with _working:
        stored = _stored()
        if stored is None or (stored.papers < STOPGAP_PAPERS and _is_outgrown(stored, 1)):
            # Topics take seconds and 40 MB, which is wasted if the job is about to replace them.
            will_last = not _has_more_than(int(STOPGAP_PAPERS * (1 + OUTGROWN)))
            stored = _build(STOPGAP_PAPERS, with_topics=will_last)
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
    prepared = candidates(background, list(texts.values()))
    release_freed_memory()
    return Day(np.array(list(texts), np.int64), list(texts.values()), prepared, background)


def _stored() -> StoredBackground | None:
    return StoredBackground.objects.filter(method=METHOD).defer("arrays").first()


def _is_outgrown(stored: StoredBackground, share: float) -> bool:
    enough = int(stored.papers * share) + 1
    if stored.papers + enough <= BACKGROUND_PAPERS:  # it saw them all, and older ones may have come since
        return _has_more_than(stored.papers + enough - 1)
    return Paper.objects.filter(id__gt=stored.newest_key).order_by("id").values("id")[enough - 1 :].exists()


def _has_more_than(papers: int) -> bool:
    return Paper.objects.order_by("id").values("id")[papers:].exists()


def _build(papers: int, *, with_topics: bool = True) -> StoredBackground:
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
        arrays=build_background(keys, batches(), with_topics=with_topics).to_bytes(),
    )
    StoredBackground.objects.bulk_create(
        [stored],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["token", "method", "papers", "newest_key", "arrays"],
    )
    release_freed_memory()
    return stored
