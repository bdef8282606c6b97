from celery import shared_task

from market.proposals import listing, trends


@shared_task
def refresh_trends() -> None:
    """Runs every minute, and does nothing unless a listing or a word is new."""
    listing.count_backlogs()
    trends.refresh()
