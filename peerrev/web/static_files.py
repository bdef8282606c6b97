"""Static files, with no build step: what every page needs is joined and compressed when first asked for."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from peerrev.core.compression import accepts

# One file compresses better than its parts, which is what keeps a first visit light.
BUNDLES = {
    "css/home.css": ["css/your-papers.css"],  # alone, but in Brotli and without comments
    "js/home.js": ["js/ratings.js"],
    "css/lab-members.css": ["css/lab-cards.css"],
    "js/lab-members.js": ["js/lab-cards.js"],
    "css/every-page.css": [
        f"css/{name}.css" for name in ("fonts", "base", "papers", "maths", "ticket", "movers", "library")
    ],
    "js/before-paint.js": ["js/preferences.js", "js/once.js"],
    "js/every-page.js": [
        "django_htmx/htmx-2.min.js",
        *(f"js/{name}.js" for name in ("site", "copying", "ticket", "library", "keys")),
    ],
}
_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}
# Left out of the bundles. Of a script's, only whole lines, which need no parser to find.
_COMMENTS = {".css": re.compile(rb"/\*.*?\*/", re.DOTALL), ".js": re.compile(rb"^ *//.*\n", re.MULTILINE)}
_ENCODERS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}  # best first


class VersionedStorage(StaticFilesStorage):
    """Adds a digest of each file to its address, so that browsers may keep it and still see an upgrade."""

    def url(self, name: str | None) -> str:
        address = super().url(name)
        # Stylesheets name fonts without a version, and a preload helps only under the same address.
        if not name or name.endswith((".woff2", "/")) or settings.DEBUG:
            return address
        return f"{address}?v={_digest(name)}"


def serve_bundles(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A middleware and not a view, so that the page which says that the database is away has its styles."""
    names = {f"{settings.STATIC_URL}{name}": name for name in BUNDLES}

    def middleware(request: HttpRequest) -> HttpResponse:
        name = names.get(request.path)
        if name is None or request.method not in ("GET", "HEAD"):
            return get_response(request)
        response = _bundle(name, request)
        return get_conditional_response(request, response.get("ETag"), response=response) or response

    return middleware


def _bundle(name: str, request: HttpRequest) -> HttpResponse:
    headers = {"Content-Type": _TYPES[Path(name).suffix], "Vary": "Accept-Encoding"}
    if settings.DEBUG:  # read anew each time, so that edits show
        return HttpResponse(_content(name), headers=headers)
    if encoding := next((each for each in _ENCODERS if accepts(request, each)), None):
        headers["Content-Encoding"] = encoding
    content = _encoded(name, encoding)
    headers["Content-Length"] = str(len(content))
    headers["Cache-Control"] = f"max-age={settings.WHITENOISE_MAX_AGE}, public"
    headers["ETag"] = f'W/"{_digest(name)}"'
    return HttpResponse(content, headers=headers)


def _content(name: str) -> bytes:
    if name in BUNDLES:
        return _COMMENTS[Path(name).suffix].sub(b"", b"\n".join(map(_content, BUNDLES[name])))
    path = finders.find(name)
    if not path:
        raise ValueError(f"There is no static file {name!r}")
    return Path(path).read_bytes()


@cache
def _encoded(name: str, encoding: str | None) -> bytes:
    return _ENCODERS[encoding](_content(name)) if encoding else _content(name)


@cache
def _digest(name: str) -> str:
    return hashlib.sha256(_content(name)).hexdigest()[:8]
