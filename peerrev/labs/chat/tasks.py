from celery import shared_task

from peerrev.labs.chat.queueing import queue_due_posts
from peerrev.labs.chat.sending import start_due_posts


@shared_task
def queue_posts() -> None:
    queue_due_posts()


@shared_task
def send_posts() -> None:
    start_due_posts()
