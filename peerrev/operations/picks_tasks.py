"""Background work for picks. It gives way to the market, of which `papers` knows nothing."""

from celery import shared_task

from market.hours import why_closed
from market.settlements.settling import latest_settlement, unsettled_listings
from papers.picks import ahead

SECONDS = 90  # of one call; the next takes up what is left


@shared_task
def rank_ahead() -> None:
    ahead.rank_ahead(seconds=SECONDS, must_yield=market_has_work)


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
