"""Progress bars. They show only on a terminal, and only for work that a command itself is waiting for."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Advance = Callable[[int], object]

_is_wanted = ContextVar("progress is wanted", default=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    """In this thread only, so that requests and background jobs draw nothing."""
    token = _is_wanted.set(True)
    try:
        yield
    finally:
        _is_wanted.reset(token)


@contextmanager
def progress_bar(doing: str, *, total: Callable[[], int], unit: str) -> Iterator[Advance]:
    """Yields a function to call with each amount done. `total` is asked only if the bar will be seen."""
    if not (_is_wanted.get() and sys.stderr.isatty() and (size := total())):
        yield lambda amount: None
        return
    from tqdm import tqdm  # a web process never needs it

    with tqdm(desc=doing, total=size, unit=unit, unit_scale=size > 9999, leave=False) as bar:
        yield bar.update
