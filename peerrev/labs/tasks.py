from celery import shared_task

from peerrev.labs import chairing


@shared_task
def lapse_old_suggestions() -> int:
    return chairing.lapse_old_suggestions()
