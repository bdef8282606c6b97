"""Watching what a process keeps for everyone, and what it logs."""

import gc
import gzip
import io
import logging
import pickle
from contextlib import ExitStack, contextmanager
from types import BuiltinFunctionType, FunctionType, ModuleType
from unittest import mock

from django.conf import settings
from django.core.cache import BaseCache, caches

from papers import caching
from peerrev.core import logs

CODE = (type, ModuleType, FunctionType, BuiltinFunctionType)


class Watch:
    def __init__(self):
        self.cached, self.log = [], io.StringIO()

    def leaks(self, canaries):
        places = {
            "a cache": "\n".join(_texts_in(self.cached)).lower(),
            "the log": self.log.getvalue().lower(),
        }
        return [
            (canary, place) for place, text in places.items() for canary in canaries if canary.lower() in text
        ]


@contextmanager
def watching():
    """Every request counts as slow, and the log is as `PEERREV_LOG_LEVEL=debug` makes it."""
    watch = Watch()

    def noting(original):
        def store(self, key, value, *rest, **options):
            # Django's caches keep a copy, without what the test client later adds to a response.
            watch.cached.append((key, pickle.dumps(value) if isinstance(self, BaseCache) else value))
            return original(self, key, value, *rest, **options)

        return store

    # Redis, where there is one, gets exactly what these two of Django's do.
    stores = [(type(caches[alias]), name) for alias in settings.CACHES for name in ("add", "set")]
    with ExitStack() as stack:
        for kind, name in [*stores, (type(caching._store), "put")]:
            stack.enter_context(mock.patch.object(kind, name, noting(getattr(kind, name))))
        stack.enter_context(mock.patch.object(logs, "SLOW_SECONDS", 0))
        (console,) = (handler for handler in logging.root.handlers if handler.name == "console")
        stack.enter_context(mock.patch.object(console, "stream", watch.log))
        ours = [name for name, logger in settings.LOGGING["loggers"].items() if logger["level"] == "INFO"]
        for logger in map(logging.getLogger, [None, *ours]):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.DEBUG)
        yield watch


def _texts_in(root):
    """However deep in whatever objects, and compressed or not. `isinstance` would wake lazy ones."""
    waiting, seen = [root], {}
    while waiting:
        each = waiting.pop()
        if id(each) in seen or issubclass(type(each), CODE):
            continue
        seen[id(each)] = each
        if issubclass(type(each), str):
            yield each
        elif issubclass(type(each), bytes):
            yield (gzip.decompress(each) if each.startswith(b"\x1f\x8b") else each).decode(errors="replace")
        else:
            waiting += [*gc.get_referents(each), *(each if issubclass(type(each), dict) else ())]
