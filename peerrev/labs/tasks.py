"""Background work for labs. peerrev/operations/jobs.py says when it runs."""

from celery import shared_task

from peerrev.labs import chairing


@shared_task
def lapse_old_suggestions() -> None:
    chairing.lapse_old_suggestions()
