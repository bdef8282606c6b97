from celery import shared_task

from market.proposals import new_words, trends


@shared_task
def refresh_trends() -> None:
    """Runs every minute, and does nothing unless a listing or a word is new."""
    new_words.count_backlogs()
    trends.refresh()
