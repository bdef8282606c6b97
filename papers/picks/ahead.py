"""Ranking the latest listing for every reader before she asks, and forgetting old rankings."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from django.core.cache import cache
from django.db import OperationalError
from django.db.models import Exists, OuterRef
from django.utils import timezone

from papers.caching import using_cache
from papers.models import Entry, Listing
from papers.picks.models import StoredRanking
from papers.picks.rankings import STATES, State, rank_again
from papers.records import Kind
from peerrev.core import sql

logger = logging.getLogger(__name__)

LANES = 2  # processes that may rank at once, each for its share of the readers
KEPT = timedelta(days=7)
_ASK_EVERY = 0.25  # seconds


def rank_ahead(
    *, seconds: float, must_yield: Callable[[], bool] = lambda: False, lanes: Iterable[int] = range(LANES)
) -> int:
    """Work for that long at most, or until something else, or a newer listing, must go first.

    Returns how many it ranked.
    """
    day, deadline, ranked = latest_listing(), time.monotonic() + seconds, 0
    if day is None or must_yield():
        return 0
    for lane in lanes:
        if time.monotonic() < deadline and cache.add(f"picks-lane-{lane}", True, seconds + 60):
            try:
                ranked += _rank_lane(day, lane, deadline, must_yield)
            finally:
                cache.delete(f"picks-lane-{lane}")
    return ranked


def waiting(day: date) -> list[State]:
    """The readers whose ranking of that day is missing or old."""
    rows = sql.rows(STATES.format(more="", where="listing.day = %s AND reader.is_active"), day)
    return [state for state in (State(*row) for row in rows) if not state.is_current]


def latest_listing() -> date | None:
    """Of those that are no longer being fetched."""
    has_papers = Exists(Entry.objects.filter(day=OuterRef("day"), kind=Kind.NEW))
    listings = Listing.objects.filter(has_papers).exclude(state=Listing.State.INCOMPLETE)
    return listings.order_by("-day").values_list("day", flat=True).first()


def forget_old_rankings() -> None:
    """In batches, so that no other write waits. The latest listing's stay, or they would be redone."""
    latest = latest_listing() or date.min
    old = StoredRanking.objects.filter(made_at__lt=timezone.now() - KEPT).exclude(day=latest)
    while ids := list(old.values_list("id", flat=True)[:1000]):
        StoredRanking.objects.filter(id__in=ids).delete()


def _rank_lane(day: date, lane: int, deadline: float, must_yield: Callable[[], bool]) -> int:
    from papers.picks.corpus import refresh_background  # only a process that ranks loads SciPy

    refresh_background()  # in each lane, or one would rank with a stopgap while the other built it
    ranked, asked = 0, 0.0
    for state in (state for state in waiting(day) if state.user_id % LANES == lane):
        if (now := time.monotonic()) > asked + _ASK_EVERY:
            asked = now
            if now > deadline or must_yield() or latest_listing() != day:
                break
        try:
            with using_cache():
                rank_again([state])
            ranked += 1
        except OperationalError:
            raise
        except Exception:  # one reader's library must not keep the others from their picks
            logger.exception("Could not rank %s for user %s", day, state.user_id)
    return ranked
