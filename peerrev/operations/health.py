"""/healthz: whether pages can be served, and how the rest of the site is doing."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts import outbox
from market.hours import why_closed
from market.settlements.settling import latest_settlement
from papers.arxiv.progress import follower
from papers.arxiv.status import listings_behind
from papers.edition import current_edition
from peerrev.core.redis_cache import ForgivingRedisCache
from peerrev.operations import disk, heartbeat
from peerrev.web.errors import RETRY_SECONDS

logger = logging.getLogger(__name__)


def answer_probes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """First of all middleware, since a probe knows nothing of the site's host name or of HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info not in ("/healthz", "/healthz/"):
            return get_response(request)
        found = report()
        response = JsonResponse(found, headers={"Cache-Control": "no-store"})
        if found["status"] == "unavailable":
            response.status_code, response["Retry-After"] = 503, RETRY_SECONDS
        return response

    return middleware


def report() -> dict[str, Any]:
    """Anyone can read this, so it holds states and dates, and no address or error message."""
    found: dict[str, Any] = {
        "redis": _redis(),
        "background": {"alive": heartbeat.is_alive(), "last_ran_at": heartbeat.last_beat()},
    }
    try:
        found |= {"disk": disk.state(), "mail": _mail(), "arxiv": _arxiv(), "market": _market()}
    except Error:
        logger.exception("The database cannot be read")
        unknown = dict.fromkeys(["disk", "mail", "arxiv", "market"])
        return {"status": "unavailable", "database": "down", **found, **unknown}
    troubles = [
        found["redis"] == "down",
        not found["background"]["alive"],
        found["disk"] != "ok",
        found["mail"] == "failing",
        found["arxiv"]["failing"],
        found["market"]["state"] == "overdue",
    ]
    return {"status": "degraded" if any(troubles) else "ok", "database": "ok", **found}


def _mail() -> str:
    if not settings.EMAIL_URL:
        return "unused"
    return "failing" if outbox.is_failing() else "ok"


def _redis() -> str:
    cache = caches["default"]
    if not isinstance(cache, ForgivingRedisCache):
        return "unused"
    return "ok" if cache.is_answering() else "down"


def _arxiv() -> dict[str, Any]:
    edition, state = current_edition(), follower()
    return {
        "live": edition.live_since is not None,
        "listings_behind": listings_behind(),
        "updated_at": edition.updated_at,
        "fetching": bool(state.activity),
        "failing": bool(state.problem),
        "next_round_at": state.next_round_at,
    }


def _market() -> dict[str, Any]:
    latest = latest_settlement()
    closure = why_closed(latest)
    return {"state": closure.code if closure else "open", "settled_through": latest.day if latest else None}
