from celery import shared_task

from peerrev.digest.sending import send_due_digests


@shared_task(name="peerrev.desk.digest.tasks.send_digests")
def send_digests() -> int:
    return send_due_digests()
