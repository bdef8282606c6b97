"""Error pages in the site's look, and in the API's shape under /api/."""

import math
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string

from peerrev.core.outages import is_database_away
from peerrev.web import unsent

RETRY_SECONDS = 5


def _error(request: HttpRequest, status: int, code: str, heading: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = {"heading": heading, "detail": detail}
    if status in (400, 500, 503):  # without the request: its host, session or database may be the fault
        return HttpResponse(render_to_string("error_alone.html", context), status=status)
    return render(request, "error.html", context, status=status)


def _message(exception: Exception, default: str) -> str:
    return exception.args[0] if exception.args and isinstance(exception.args[0], str) else default


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is malformed or too large, or names a host that is not this site's public address."
    return _error(request, 400, "invalid", "Bad request", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _message(exception, "Your account may not do this.")
    return _error(request, 403, "permission_denied", "Not allowed", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _message(exception, "There is nothing at this address.")
    return _error(request, 404, "not_found", "Not found", detail)


def too_many_requests(request: HttpRequest, wait: int = 300) -> HttpResponse:
    when = f"{wait} second{pluralize(wait)}" if wait < 120 else f"{math.ceil(wait / 60)} minutes"
    detail = f"Nothing was changed. Please try again in {when}."
    response = _error(request, 429, "throttled", "Too many requests", detail)
    response["Retry-After"] = wait
    return response


def unavailable(request: HttpRequest) -> HttpResponse:
    detail = "The site cannot reach its database just now. Please try again in a moment."
    response = _error(request, 503, "unavailable", "Back shortly", detail)
    response["Retry-After"] = RETRY_SECONDS
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if is_database_away(sys.exception()):  # Django calls this while it handles the exception
        return unavailable(request)
    detail = "The fault is ours, and it has been logged. Please try again in a moment."
    return _error(request, 500, "server_error", "Something went wrong", detail)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "Nothing was changed. Go back, reload the page and try again. Forms need cookies to be allowed."
    return unsent.keep_after_csrf_failure(request) or _error(
        request, 403, "permission_denied", "This form has expired", detail
    )
