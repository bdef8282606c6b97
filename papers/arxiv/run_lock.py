"""One round at a time, so that a site keeps to one connection and never fetches a feed twice over."""

from contextlib import AbstractContextManager

from peerrev.core.locks import Work, exclusively


def run_lock() -> AbstractContextManager[bool]:
    """Gives whether the lock was had. It never waits."""
    return exclusively(Work.FETCH, wait=False)
