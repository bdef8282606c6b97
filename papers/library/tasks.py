"""Background work for libraries. peerrev/operations/jobs.py says when it runs."""

from celery import shared_task

from papers.library import importing, lookups, merging


@shared_task
def advance_imports() -> None:
    importing.advance_waiting_imports()


@shared_task
def merge_and_tidy() -> None:
    merging.merge_arrivals()
    importing.forget_old_imports()


@shared_task
def look_up_entries() -> None:
    lookups.look_up_entries()
