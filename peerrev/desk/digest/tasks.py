from celery import shared_task

from peerrev.desk.digest.sending import send_due_digests


@shared_task
def send_digests() -> int:
    return send_due_digests()
