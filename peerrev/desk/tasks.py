"""Background tasks. `jobs.py` says when they run."""

import time

from celery import shared_task
from django.core.management import call_command

from market.opening import settle_and_open
from papers.arxiv.rounds import run_round_if_due
from papers.typeset_fields import retypeset_batch

RETYPESET_SECONDS = 20  # of each minute, which leaves the rest to readers


@shared_task
def follow_arxiv() -> None:
    if run_round_if_due():
        settle_and_open()


@shared_task
def settle() -> None:
    """The safety net for a process that was killed between storing a listing and settling it."""
    settle_and_open()


@shared_task
def retypeset() -> None:
    deadline = time.monotonic() + RETYPESET_SECONDS
    while retypeset_batch() and time.monotonic() < deadline:
        pass


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")
