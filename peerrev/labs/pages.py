"""What every page of a lab shares.

A form is answered with a redirect or an error, never a page with 200: `web/repeats.py` would cache that.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from peerrev.core.refusals import Refusal
from peerrev.labs.access import NotFound, membership_of
from peerrev.labs.models import Membership

View = Callable[..., HttpResponse]


def unlisted(view: View) -> View:
    """No cache keeps the answer, and no search engine lists it."""

    @wraps(view)
    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    def marked(request: HttpRequest, **parts: Any) -> HttpResponse:
        response = view(request, **parts)
        response["X-Robots-Tag"] = "noindex"
        return response

    return marked


def lab_page(view: View) -> View:
    """The view gets `member` in place of `lab_id`. A visitor is asked to sign in, even if there is no lab.

    A refusal that the view lets through is shown: as an error page, or after a POST on the agenda.
    """

    @wraps(view)
    @unlisted
    @login_required
    def guarded(request: HttpRequest, lab_id: int, **parts: Any) -> HttpResponse:
        try:
            member = membership_of(request.user, lab_id)
        except NotFound as refusal:
            raise Http404(str(refusal)) from None
        try:
            return view(request, member, **parts)
        except Refusal as refusal:
            return _refused(request, member, refusal)

    return guarded


def show(
    request: HttpRequest, member: Membership, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, template, {"member": member, "lab": member.lab, **context}, status=status)


def _refused(request: HttpRequest, member: Membership, refusal: Refusal) -> HttpResponse:
    if request.method != "POST" or (refusal.status == 403 and "HX-Request" not in request.headers):
        return show(request, member, "labs/refused.html", refusal.status, refusal=str(refusal))
    messages.error(request, str(refusal))
    return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect(member.lab)
