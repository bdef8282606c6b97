"""peerrev/operations/jobs.py says when this runs."""

from celery import shared_task

from peerrev.labs.cards import lookups


@shared_task
def look_up_suggestions() -> None:
    lookups.look_up_suggestions()
