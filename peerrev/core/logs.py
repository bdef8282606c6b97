"""Keeping the log short, and free of secrets."""

import logging
import time
from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from peerrev.core import outages

logger = logging.getLogger(__name__)

SLOW_SECONDS = 2
SECONDS_BETWEEN_REPEATS = 30
_SECRET_PARTS = ("key", "secret", "token")  # the names that address patterns give them


def describe(request: HttpRequest) -> str:
    """Without the query, which may be someone's search, or the secret of a feed or a link from a mail."""
    try:
        parts = resolve(request.path_info).kwargs
    except Resolver404:  # it may be a secret address, mistyped
        return f"{request.method} of an unknown address"
    path = request.path
    for secret in filter(None, map(parts.get, _SECRET_PARTS)):
        path = path.replace(secret, "…")
    return f"{request.method} {path[:200]!r}"


def log_slow_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        if (seconds := time.monotonic() - began) >= SLOW_SECONDS:
            logger.warning("%s took %.1f s (%d)", describe(request), seconds, response.status_code)
        return response

    return middleware


class Tidy(logging.Filter):
    """An outage is one line now and then, not a traceback for each request and task."""

    next_outage_line = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if outages.is_database_away(error):
            if time.monotonic() < self.next_outage_line:
                return False
            self.next_outage_line = time.monotonic() + SECONDS_BETWEEN_REPEATS
            record.msg, record.args = "The database is not answering: %s", (outages.reason(error),)
            record.exc_info = None
        elif isinstance(error, DisallowedHost):
            record.msg = "%s If that is this site's name, put it in PEERREV_PUBLIC_URL."
            record.args = (str(error).partition(" You may need")[0],)
            record.exc_info = None
        elif record.name == "django.request" and (request := getattr(record, "request", None)):
            record.msg, record.args = "%s failed", (describe(request),)
            return error is not None or getattr(record, "status_code", None) != 503  # /healthz logs its own
        return True
