"""Background tasks. `jobs.py` says when they run."""

import logging
import time

from celery import shared_task
from django.core.management import call_command

from market.models import Opening
from market.opening import settle_and_open
from papers.arxiv.backfill import fetch_an_earlier_week
from papers.arxiv.rounds import run_round_if_due
from papers.imports.retypesetting import retypeset_batch
from peerrev.operations import heartbeat
from peerrev.operations.wording import span_of_listings

logger = logging.getLogger(__name__)

RETYPESET_SECONDS = 20  # of each minute, which leaves the rest to readers


@shared_task(name="peerrev.desk.tasks.follow_arxiv")
def follow_arxiv() -> None:
    if run_round_if_due():
        _settle_and_log()


@shared_task
def fetch_history() -> None:
    """Only once the market has opened, so that a new site is whole before it is long."""
    if Opening.objects.exists():
        fetch_an_earlier_week()


@shared_task(name="peerrev.desk.tasks.settle")
def settle() -> None:
    """The safety net for a process that was killed between storing a listing and settling it."""
    _settle_and_log()
    heartbeat.beat()


@shared_task(name="peerrev.desk.tasks.retypeset")
def retypeset() -> None:
    deadline = time.monotonic() + RETYPESET_SECONDS
    while retypeset_batch() and time.monotonic() < deadline:
        pass


@shared_task(name="peerrev.desk.tasks.clear_expired_sessions")
def clear_expired_sessions() -> None:
    call_command("clearsessions")


def _settle_and_log() -> None:
    before, began = Opening.objects.last(), time.monotonic()
    if days := [settlement.day for settlement in settle_and_open()]:
        logger.info("Settled %s in %.1f s.", span_of_listings(days), time.monotonic() - began)
    if (opening := Opening.objects.last()) and opening != before:
        logger.info("Opened the market after the listing of %s.", opening.day)
