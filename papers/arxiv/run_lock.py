"""One round at a time, so that a site keeps to one connection and never fetches a feed twice over.

The operating system or PostgreSQL holds the lock, and so frees it the moment its process is killed.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

_FETCHING = 0x61727876  # an arbitrary name for PostgreSQL's advisory lock


def run_lock() -> AbstractContextManager[bool]:
    """Gives whether the lock was had. It never waits."""
    return _file_lock() if connection.vendor == "sqlite" else _advisory_lock()


@contextmanager
def _file_lock() -> Iterator[bool]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(settings.DATA_DIR / "fetch.lock", blocking=False))
            is_ours = True
        except Timeout:
            is_ours = False
        yield is_ours


@contextmanager
def _advisory_lock() -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_FETCHING])
        (is_ours,) = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_FETCHING])
