"""Pages and their parts, kept in process memory until the edition's stamp changes.

Nothing kept here may hold a CSRF token or a reader's state.
"""

import gzip
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from papers.edition import current_edition
from peerrev.core.compression import accepts, compress_page

T = TypeVar("T")
View = Callable[..., HttpResponse]

CAPACITY = 4000  # in cards, of a few kilobytes each; a page weighs as much as its cards
PAGE_WEIGHT = 30


class Shelf:
    """What was computed under one stamp, least recently used first."""

    def __init__(self, stamp: int | None) -> None:
        self.stamp = stamp
        self._items: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> tuple[Any, int] | None:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
            return self._items.get(key)

    def put(self, key: Hashable, value: Any, weight: int) -> None:
        with self._lock:
            if key not in self._items:
                self._items[key] = (value, weight)
                self._weight += weight
            while self._weight > CAPACITY:
                self._weight -= self._items.popitem(last=False)[1][1]


_latest_shelf = Shelf(stamp=None)
# A request keeps the shelf that it began with, so that a slow one cannot put old data on a new shelf.
_request_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


def edition_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        global _latest_shelf
        if request.method not in ("GET", "HEAD"):  # a write must see what it has just changed
            return get_response(request)
        shelf, stamp = _latest_shelf, current_edition().stamp
        if shelf.stamp != stamp:
            shelf = _latest_shelf = Shelf(stamp)
        token = _request_shelf.set(shelf)
        try:
            return get_response(request)
        finally:
            _request_shelf.reset(token)

    return middleware


def remember(key: Hashable, compute: Callable[[], T], *, weight: int = 1) -> T:
    """Compute once per stamp. Threads share the result, so leave it unchanged. Only a GET remembers."""
    shelf = _request_shelf.get()
    if shelf is None:
        return compute()
    if kept := shelf.get(key):
        return cast(T, kept[0])
    value = compute()
    shelf.put(key, value, weight)
    return value


def cache_for_visitors(view: View) -> View:
    """Serve readers without a session one stored copy of the page, already compressed."""

    @wraps(view)
    def cached_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        shelf = _request_shelf.get()
        if shelf is None or not {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name}.isdisjoint(
            request.COOKIES
        ):
            return view(request, *args, **kwargs)
        # Pages say "today" and leave out this year, so a new day is a new page.
        key = ("page", request.build_absolute_uri(), timezone.localdate())
        if kept := shelf.get(key):
            content_type, packed = kept[0]
        else:
            response = view(request, *args, **kwargs)
            if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                return response
            content_type, packed = response["Content-Type"], compress_page(response.content)
            shelf.put(key, (content_type, packed), PAGE_WEIGHT // 3)
        headers = {"Content-Type": content_type, "Vary": "Accept-Encoding, Cookie"}
        if accepts(request, "gzip"):
            return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})
        return HttpResponse(gzip.decompress(packed), headers=headers)

    return cached_view
