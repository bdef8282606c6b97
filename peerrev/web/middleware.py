from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts import rate_limits
from peerrev.core.compression import accepts
from peerrev.web.errors import too_many_requests


class CompressText(GZipMiddleware):
    """Django's, but heeding `gzip;q=0`, and leaving alone fonts and pictures, which are compressed."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("font/", "image/png")):
            return response
        if not accepts(request, "gzip"):
            patch_vary_headers(response, ["Accept-Encoding"])
            return response
        return super().process_response(request, response)


class LimitRates(MiddlewareMixin):
    """Applies accounts.rate_limits to the pages that its table names. The API has a throttle of its own."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        assert request.resolver_match is not None
        limit = rate_limits.for_page(request.resolver_match.view_name, request.method)
        if limit and (wait := rate_limits.seconds_to_wait(limit, request)):
            return too_many_requests(request, wait)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_many_requests(request, error.wait) if isinstance(error, rate_limits.OverLimit) else None


def keep_private(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """No proxy or CDN may keep what was sent to someone with a session or a token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES or "HTTP_AUTHORIZATION" in request.META:
            patch_cache_control(response, private=True)
        return response

    return middleware


def htmx_sign_in(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """When a sign-in has expired, take the whole window to the sign-in page, not just a fragment of it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        htmx = HtmxDetails(request)
        if htmx and urlsplit(response.get("Location", "")).path == reverse("account_login"):
            sign_in = redirect_to_login(htmx.current_url_abs_path or "/")
            return HttpResponseClientRedirect(sign_in["Location"])
        return response

    return middleware
