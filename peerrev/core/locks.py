"""Work that only one of a site's processes may do at a time.

The operating system or PostgreSQL holds the lock, and so frees it the moment its process is killed.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from enum import Enum

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout


class Work(Enum):
    """The name is the lock's file beside SQLite. The value is its arbitrary number on PostgreSQL."""

    PREPARE = 0x70656572
    FETCH = 0x61727876
    BACKGROUND = 0x7069636B


def exclusively(work: Work, *, wait: bool = True) -> AbstractContextManager[bool]:
    """Gives whether the lock was had, which is always so after waiting."""
    return (_file_lock if connection.vendor == "sqlite" else _advisory_lock)(work, wait)


@contextmanager
def _file_lock(work: Work, wait: bool) -> Iterator[bool]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(settings.DATA_DIR / f"{work.name.lower()}.lock", blocking=wait))
            is_ours = True
        except Timeout:
            is_ours = False
        yield is_ours


@contextmanager
def _advisory_lock(work: Work, wait: bool) -> Iterator[bool]:
    asking = "SELECT TRUE FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)"
    with connection.cursor() as cursor:
        cursor.execute(asking, [work.value])
        (is_ours,) = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [work.value])
