"""Running jobs at the same moment, each on its own connection and with real commits."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction

from peerrev.core.refusals import Refusal


def race(*jobs):
    """Their results in order, with a Refusal as its code. Any other error, such as a deadlock, is raised."""
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait(30)
        return outcome(job)

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def outcome(job):
    try:
        return job()
    except Refusal as refusal:
        return refusal.code
    finally:
        connection.close()


@contextmanager
def held_up(job, *, behind):
    """Do `behind` in a transaction, and commit it after the block, with `job` waiting for a lock by then."""
    is_asking = threading.Event()

    def note_lock(execute, sql, *rest):
        if sql.startswith("BEGIN") or "FOR NO KEY UPDATE" in sql:
            is_asking.set()
        return execute(sql, *rest)

    def watched_job():
        with connection.execute_wrapper(note_lock):
            return job()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        behind()
        waiting = pool.submit(outcome, watched_job)
        assert is_asking.wait(20), "the job took no lock"
        yield waiting


def after(first, job):
    """The outcome of a job that begins while `first` is done but not yet committed."""
    with held_up(job, behind=first) as waiting:
        pass
    return waiting.result()
