"""The Celery app. With REDIS_URL, run `celery -A peerrev worker` and one `celery -A peerrev beat`."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

from peerrev.operations import jobs

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")


def _configuration() -> dict[str, Any]:
    return {
        "broker_url": settings.REDIS_URL or "memory://",
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,  # however long Redis is away
        "task_always_eager": not settings.REDIS_URL,
        "task_ignore_result": True,
        "imports": sorted({job.module for job in jobs.JOBS}),
        # A fetch holds one process for minutes, and a mail server that hangs may hold two (the outbox's and
        # the digest's). Another must be free, and nothing may queue behind them.
        "worker_concurrency": 4,
        "worker_prefetch_multiplier": 1,
        "beat_scheduler": "celery.beat:Scheduler",  # keeps no file, as every job runs at start anyway
        "beat_schedule": {
            job.task: {"task": job.task, "schedule": job.every, "options": _options(job)}
            for job in jobs.scheduled(with_arxiv=not settings.SAMPLE)
        },
    }


def _options(job: jobs.Job) -> dict[str, Any]:
    """Calls that no worker took in time are dropped, so that a worker's downtime leaves no backlog."""
    return {"expires": job.every.total_seconds()}


app = Celery("peerrev")
app.set_default()  # or it would be the current app in this thread only
app.add_defaults(_configuration)  # read on first use, as settings are not loaded yet


@signals.setup_logging.connect
def _log_as_the_site_does(**details: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.beat_init.connect
def _run_every_job_at_start(**details: Any) -> None:
    for job in jobs.scheduled(with_arxiv=not settings.SAMPLE):
        app.send_task(job.task, **_options(job))
