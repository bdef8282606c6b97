"""Asking arXiv for the title and abstract of own entries that lack them. The nightly round comes first."""

import logging
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from papers.arxiv import limiter
from papers.arxiv.client import Client
from papers.arxiv.errors import FetchFailed, Forbidden, NotThere
from papers.arxiv.progress import Progress, follower
from papers.arxiv.run_lock import run_lock
from papers.formats import Format
from papers.library.models import OwnEntry
from papers.library.own_entries import DESCRIPTION, describe
from papers.library.revisions import raise_revision
from papers.models import Paper
from papers.records import Record
from papers.typesetting import split_authors, typeset_names

logger = logging.getLogger(__name__)

# Ids in a request, by how often they have failed. arXiv refuses a whole request for one id that it dislikes,
# and now and then answers with nothing. After the last try, it has no such paper.
IDS_AT_ONCE = (100, 10, 1)
RETRY_AFTER = timedelta(minutes=10)
CLEAR_OF_A_ROUND = timedelta(minutes=3)
AFTER_FAILURE, AFTER_FORBIDDEN = 15 * 60, 24 * 3600  # seconds
TIMEOUT = 30  # seconds
_PAUSED = "library:lookups-paused"


class _Unreported(Progress):
    """An address lists what readers keep, so it stays out of logs. Nor is a failure the site's news."""

    def answered(self) -> None:
        pass

    def failed(self, url: str, reason: str) -> None:
        pass


def look_up_entries() -> int:
    """Makes one request at most, and returns how many entries it filled in."""
    if not (_due().exists() and _may_ask()):
        return 0
    with run_lock() as is_ours:
        ids = _next_ids() if is_ours else []
        try:
            records = _ask(ids) if ids else []
        except FetchFailed as failure:
            logger.warning("Libraries' entries could not be looked up at arXiv: %s", failure)
            cache.set(_PAUSED, True, AFTER_FORBIDDEN if isinstance(failure, Forbidden) else AFTER_FAILURE)
            return 0
        filled = sum(_fill_in(record) for record in records if record.id.text in ids)
        _count_failure(ids)
        return filled


def _may_ask() -> bool:
    # A site that follows a stand-in must not reach the real arXiv by this door.
    is_astray = limiter.is_loopback(settings.ARXIV_RSS_URL) and not limiter.is_loopback(
        settings.ARXIV_API_URL
    )
    if settings.SAMPLE or is_astray or cache.get(_PAUSED):
        return False
    now, state = timezone.now(), follower()
    is_round_near = state.is_round_requested or (state.next_round_at or now) < now + CLEAR_OF_A_ROUND
    return not (is_round_near or state.problem or (limiter.paused_until() or now) > now)


def _due() -> QuerySet[OwnEntry]:
    """A paper that the site holds is about to be merged, or is hidden and must stay so."""
    is_held = Exists(Paper.objects.filter(id=OuterRef("paper_key")))
    return OwnEntry.objects.filter(~is_held, look_up_at__lte=timezone.now())


def _next_ids() -> list[str]:
    """The latest first, so that a newcomer's few ids do not wait for someone's thousands."""
    for failures, size in enumerate(IDS_AT_ONCE):
        entries = _due().filter(failed_lookups=failures).order_by("-look_up_at")
        if ids := set(entries.values_list("arxiv_id", flat=True)[:size]):
            return sorted(ids)
    return []


def _ask(ids: list[str]) -> list[Record]:
    url = f"{settings.ARXIV_API_URL}?{urlencode({'id_list': ','.join(ids), 'max_results': len(ids)})}"
    with closing(Client(_Unreported())) as client:
        try:
            return client.get(url, Format.QUERY, timeout=TIMEOUT).records
        except NotThere:
            return []


def _fill_in(record: Record) -> int:
    names = record.authors
    authors = split_authors(names) if isinstance(names, str) else typeset_names(names)
    entries = list(_due().filter(paper_key=record.id.key))
    for entry in entries:
        # Without authors, her title is at best a link's text. With them, it is the one that she cites.
        title = None if entry.title and entry.authors else record.title
        describe(entry, title=title, abstract=record.abstract, authors=entry.authors or authors)
        with transaction.atomic():
            raise_revision(entry.user_id)
            values = {name: getattr(entry, name) for name in DESCRIPTION}
            OwnEntry.objects.filter(pk=entry.pk).update(look_up_at=None, **values)
    return len(entries)


def _count_failure(ids: list[str]) -> None:
    """For those that are still due."""
    left = _due().filter(arxiv_id__in=ids)
    if ids:
        left.filter(failed_lookups=len(IDS_AT_ONCE) - 1).update(
            look_up_at=None, failed_lookups=len(IDS_AT_ONCE)
        )
        left.update(look_up_at=timezone.now() + RETRY_AFTER, failed_lookups=F("failed_lookups") + 1)
