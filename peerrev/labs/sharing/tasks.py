from celery import shared_task

from peerrev.labs.sharing.mailing import mail_due_agendas


@shared_task
def mail_agendas() -> None:
    mail_due_agendas()
