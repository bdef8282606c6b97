"""Running the schedule inside `serve`, on a site without Redis."""

import logging
import threading
from collections.abc import Callable, Iterable

from django.db import connections
from django.utils.module_loading import import_string

from peerrev.operations.jobs import Job

logger = logging.getLogger(__name__)


def start(jobs: Iterable[Job]) -> threading.Event:
    """A thread for each job, so that a long fetch holds up no other. Set the event to stop them.

    They also end with the process, wherever they are: every job can be killed and run again.
    """
    stop = threading.Event()
    for job in jobs:
        task = import_string(job.path)
        threading.Thread(target=_repeat, args=(job, task, stop), name=job.task, daemon=True).start()
    return stop


def _repeat(job: Job, task: Callable[[], object], stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            task()
        except Exception:
            logger.exception("%s failed, and will be tried again", job.task)
        finally:
            connections.close_all()
        stop.wait(job.every.total_seconds())
