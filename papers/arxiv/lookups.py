"""Asking arXiv about papers that the site does not hold, by their ids. The nightly round comes first.

It serves any model with `arxiv_id`, `paper_key`, `look_up_at` and `failed_lookups`.
"""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import cache
from django.db.models import Exists, F, Model, OuterRef, QuerySet
from django.utils import timezone

from papers.arxiv import limiter
from papers.arxiv.client import Client
from papers.arxiv.errors import FetchFailed, NotThere
from papers.arxiv.progress import Progress
from papers.arxiv.rounds import is_arxiv_free
from papers.arxiv.run_lock import run_lock
from papers.formats import Format
from papers.models import Paper
from papers.records import Record

logger = logging.getLogger(__name__)
M = TypeVar("M", bound=Model)

# Ids in a request, by how often they have failed. arXiv refuses a whole request for one id that it dislikes,
# and now and then answers with nothing. After the last try, it has no such paper.
IDS_AT_ONCE = (100, 10, 1)
RETRY_AFTER = timedelta(minutes=10)
CLEAR_OF_A_ROUND = timedelta(minutes=3)
AFTER_FAILURE = 15 * 60  # seconds
TIMEOUT = 30  # seconds
_PAUSED = "arxiv:lookups-paused"


class _Unreported(Progress):
    """An address lists what readers keep, so it stays out of logs. Nor is a failure the site's news."""

    def answered(self) -> None:
        pass

    def failed(self, url: str, reason: str) -> None:
        pass


def look_up(rows: QuerySet[M], fill_in: Callable[[Record, QuerySet[M]], int]) -> int:
    """Makes one request at most, for those that are due, and returns how many were filled in.

    `fill_in` is given a record and the rows that wait for it, and clears their `look_up_at`.
    """
    # A paper that the site holds needs no look-up, or is hidden and must stay so.
    is_held = Exists(Paper.objects.filter(id=OuterRef("paper_key")))
    due = rows.filter(~is_held, look_up_at__lte=timezone.now())
    if not (due.exists() and _may_ask()):
        return 0
    with run_lock() as is_ours:
        ids = _next_ids(due) if is_ours else []
        if not ids:
            return 0
        try:
            records = [record for record in _ask(ids) if record.id.text in ids]
        except FetchFailed as failure:
            logger.warning("Papers could not be looked up at arXiv: %s", failure)
            cache.set(_PAUSED, True, AFTER_FAILURE)
            return 0
        filled = sum(fill_in(record, due.filter(paper_key=record.id.key)) for record in records)
        _count_failure(due.filter(arxiv_id__in=ids))
        return filled


def _may_ask() -> bool:
    # A site that follows a stand-in must not reach the real arXiv by this door.
    if limiter.is_loopback(settings.ARXIV_RSS_URL) and not limiter.is_loopback(settings.ARXIV_API_URL):
        return False
    return not cache.get(_PAUSED) and is_arxiv_free(for_the_next=CLEAR_OF_A_ROUND)


def _next_ids(due: QuerySet[Any]) -> list[str]:
    """The latest first, so that a newcomer's few ids do not wait for someone's thousands."""
    for failures, size in enumerate(IDS_AT_ONCE):
        rows = due.filter(failed_lookups=failures).order_by("-look_up_at")
        if ids := set(rows.values_list("arxiv_id", flat=True)[:size]):
            return sorted(ids)
    return []


def _ask(ids: list[str]) -> list[Record]:
    url = f"{settings.ARXIV_API_URL}?{urlencode({'id_list': ','.join(ids), 'max_results': len(ids)})}"
    with closing(Client(_Unreported())) as client:
        try:
            return client.get(url, Format.QUERY, timeout=TIMEOUT).records
        except NotThere:
            return []


def _count_failure(unanswered: QuerySet[Any]) -> None:
    tries = len(IDS_AT_ONCE)
    unanswered.filter(failed_lookups=tries - 1).update(look_up_at=None, failed_lookups=tries)
    unanswered.update(look_up_at=timezone.now() + RETRY_AFTER, failed_lookups=F("failed_lookups") + 1)
