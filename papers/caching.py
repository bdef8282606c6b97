"""Pages and their parts, kept in process memory until a topic that they depend on expires.

Nothing kept here may hold a CSRF token, or anything of a reader's that its key does not.
Threads share it, so leave it unchanged.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import compress_string

from papers.edition import Topic, current_edition, versions_of
from papers.models import Edition
from peerrev.core.compression import gzipped_response

T = TypeVar("T")
View = Callable[..., HttpResponse]
Topics = Sequence[Topic | date] | None  # None: whatever changes

CAPACITY = 16_000  # in cards, of about 4 KB each
PAGE_WEIGHT = 30


class _Kept(NamedTuple):
    value: Any
    versions: tuple[int, ...]
    weight: int


class _Store:
    """Drops what was least recently used."""

    def __init__(self) -> None:
        self._items: OrderedDict[Hashable, _Kept] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()
        self._turns: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()

    def get(self, key: Hashable, versions: tuple[int, ...]) -> _Kept | None:
        with self._lock:
            kept = self._items.get(key)
            if kept is None or kept.versions != versions:
                return None
            self._items.move_to_end(key)
            return kept

    def put(self, key: Hashable, kept: _Kept) -> _Kept:
        with self._lock:
            if replaced := self._items.pop(key, None):
                self._weight -= replaced.weight
            self._items[key] = kept
            self._weight += kept.weight
            while self._weight > CAPACITY:
                self._weight -= self._items.popitem(last=False)[1].weight
        return kept

    def turn_at(self, key: Hashable) -> threading.RLock:
        """Held while computing, or everyone who arrives after an import would do the same work."""
        with self._lock:
            return self._turns.setdefault(key, threading.RLock())


_store = _Store()
# A request keeps the versions that it began with, so that a slow one cannot pass old data off as new.
_edition: ContextVar[Edition | None] = ContextVar("edition", default=None)


@contextmanager
def using_cache() -> Iterator[None]:
    """Outside this nothing is remembered. It is for reading only: a write inside it would go unseen."""
    token = _edition.set(_edition.get() or current_edition())
    try:
        yield
    finally:
        _edition.reset(token)


def edition_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):  # a write must see what it has just changed
            return get_response(request)
        with using_cache():
            return get_response(request)

    return middleware


def remember(
    key: Hashable,
    compute: Callable[[], T],
    *,
    weight: int | Callable[[T], int] = 1,
    depends_on: Topics = None,
) -> T:
    """Compute once until anything changes, or until one of the topics does. Name all that `compute` reads."""
    edition = _edition.get()
    if edition is None:
        return compute()
    versions = versions_of(depends_on, edition)
    if not (kept := _store.get(key, versions)):
        with _store.turn_at(key):
            if not (kept := _store.get(key, versions)):
                value = compute()
                kept = _store.put(key, _Kept(value, versions, weight(value) if callable(weight) else weight))
    return cast(T, kept.value)


def remember_days(
    key: Hashable,
    days: Sequence[date],
    compute: Callable[[Sequence[date]], Mapping[date, T]],
    *,
    weigh: Callable[[T], int] = lambda value: 1,
    depends_on: Sequence[Topic] = (),
    revisions: Mapping[date, int] | None = None,
) -> dict[date, T]:
    """A value for each day, kept until its papers change. `compute` is given the days that lack one.

    A value that follows more than the day's papers names other topics, or a revision of its own for each day.
    """
    edition = _edition.get()
    if edition is None:
        return dict(compute(days))
    revisions = revisions or {}
    versions = {day: (*versions_of([day, *depends_on], edition), revisions.get(day, 0)) for day in days}
    with _store.turn_at(key):
        values = {day: kept.value for day in days if (kept := _store.get((key, day), versions[day]))}
        if missing := [day for day in days if day not in values]:
            for day, value in compute(missing).items():
                values[day] = _store.put((key, day), _Kept(value, versions[day], weigh(value))).value
    return values


def cache_for_visitors(view: View, *, depends_on: Topics = None) -> View:
    """Serve readers without a session one stored copy of the page, already compressed."""

    @wraps(view)
    def cached_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        edition = _edition.get()
        has_cookie = {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name} & request.COOKIES.keys()
        if edition is None or has_cookie:
            return view(request, *args, **kwargs)
        # Pages say "today" and leave out this year, so a new day is a new page.
        key = ("page", request.build_absolute_uri(), timezone.localdate())
        versions = versions_of(depends_on, edition)
        with _store.turn_at(key):
            if not (kept := _store.get(key, versions)):
                response = view(request, *args, **kwargs)
                if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                    return response
                page = response["Content-Type"], compress_string(response.content)
                kept = _store.put(key, _Kept(page, versions, PAGE_WEIGHT // 3))
        content_type, packed = kept.value
        return gzipped_response(request, packed, {"Content-Type": content_type, "Vary": "Cookie"})

    return cached_view
