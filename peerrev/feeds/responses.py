"""Answering feed readers, which ask again every few minutes for what seldom changes."""

import hashlib
from collections.abc import Callable, Hashable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.feedgenerator import Atom1Feed
from django.utils.text import compress_string

from accounts import rate_limits
from papers.caching import Topics, remember
from peerrev.core.compression import gzipped_response
from peerrev.feeds.atom import Channel, as_atom

WEIGHT = 100  # that of the largest usual feed, compressed


def feed_response(
    request: HttpRequest,
    key: Hashable,
    channel: Callable[[], Channel],
    *,
    depends_on: Topics = None,
) -> HttpResponse:
    """Built once until something changes. The key names all else that the feed depends on."""
    is_full = request.GET.get("entries") == "full"

    def build() -> tuple[str, bytes]:
        rate_limits.charge(rate_limits.UNCACHED_FEEDS, request)
        atom = as_atom(channel(), request, is_full=is_full)
        return f'W/"{hashlib.sha256(atom).hexdigest()[:32]}"', compress_string(atom)

    whole_key = ("feed", request.build_absolute_uri("/"), key, is_full)
    etag, packed = remember(whole_key, build, weight=WEIGHT, depends_on=depends_on)
    # No Last-Modified: a day's papers share one time, so a late arrival would not move it.
    headers = {"ETag": etag, "Content-Type": Atom1Feed.content_type}
    empty = HttpResponse(headers=headers | {"Vary": "Accept-Encoding"})
    answer = get_conditional_response(request, etag=etag, response=empty)
    return gzipped_response(request, packed, headers) if answer is None or answer is empty else answer
