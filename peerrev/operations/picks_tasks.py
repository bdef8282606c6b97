"""Background work for picks. It gives way to the market, of which `papers` knows nothing."""

from celery import shared_task
from django.conf import settings

from market.hours import why_closed
from market.settlements.settling import latest_settlement, unsettled_listings
from papers.picks import ahead
from peerrev.operations import picks_processes
from peerrev.operations.jobs import RANK_AHEAD

# Of one call. It ends just before a call of the schedule, which takes up what is left.
SECONDS = 6 * RANK_AHEAD.every.total_seconds() - 2
SECONDS_A_PROCESS = 1800
LONG_QUEUE = 100  # readers


@shared_task
def rank_ahead() -> None:
    """Celery's workers share the lanes. Without them, a long queue gets a process for each lane."""
    day = ahead.latest_listing()
    if settings.REDIS_URL or day is None or len(ahead.waiting(day)) < LONG_QUEUE:
        ahead.rank_ahead(seconds=SECONDS, must_yield=market_has_work)
    elif not market_has_work():
        picks_processes.rank_in_processes(lanes=ahead.LANES, seconds=SECONDS_A_PROCESS)


@shared_task
def forget_old_rankings() -> None:
    ahead.forget_old_rankings()


def market_has_work() -> bool:
    """A listing is to be settled, or the market to be opened after one."""
    latest = latest_settlement()
    if latest is None:
        return unsettled_listings(latest).exists()
    closure = why_closed(latest)
    return closure is not None and closure.code == "settling"
