"""Answering feed readers, which ask again every few minutes for what seldom changes."""

import gzip
import hashlib
from collections.abc import Callable, Hashable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.feedgenerator import Atom1Feed

from papers.caching import PAGE_WEIGHT, remember
from peerrev.feeds.atom import Channel, as_atom


def feed_response(request: HttpRequest, key: Hashable, channel: Callable[[], Channel]) -> HttpResponse:
    """Built once until papers change. The key names all else that the feed depends on."""
    site = request.build_absolute_uri("/")
    packed = remember(("feed", site, key), lambda: _packed(channel(), request), weight=2 * PAGE_WEIGHT)
    return _respond(request, *packed)


def _packed(channel: Channel, request: HttpRequest) -> tuple[str, bytes]:
    atom = as_atom(channel, request)
    return f'W/"{hashlib.sha256(atom).hexdigest()[:32]}"', gzip.compress(atom, 6)


def _respond(request: HttpRequest, etag: str, body: bytes) -> HttpResponse:
    # No Last-Modified: a day's papers share one time, so a late arrival would not move it.
    response = HttpResponse(
        content_type=Atom1Feed.content_type, headers={"ETag": etag, "Vary": "Accept-Encoding"}
    )
    unchanged = get_conditional_response(request, etag=etag, response=response)
    if unchanged is not None and unchanged is not response:
        return unchanged
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response["Content-Encoding"] = "gzip"
        response.content = body
    else:
        response.content = gzip.decompress(body)
    return response
