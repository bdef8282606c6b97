from celery import shared_task

from accounts.outbox import send_due_mail


@shared_task
def send_mail() -> int:
    return send_due_mail()
