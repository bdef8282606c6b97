"""What needs no account: the read-only addresses, and the mail's link to unsubscribe."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from peerrev.labs.access import NotFound
from peerrev.labs.agenda import agenda_of, with_papers
from peerrev.labs.archive import archive_bibtex
from peerrev.labs.meetings import in_words, meeting_of_agenda
from peerrev.labs.models import Lab
from peerrev.labs.sharing import subscriptions
from peerrev.labs.sharing.addresses import Kind, lab_with_address
from peerrev.labs.sharing.calendars import calendar_of

MOST_PAPERS = 100

SecretView = Callable[[HttpRequest, str], HttpResponse]


def _secret_address(view: SecretView) -> SecretView:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, secret: str) -> HttpResponse:
        rate_limits.charge(rate_limits.FEEDS, request)
        try:
            response = view(request, secret)
        except NotFound as refusal:
            response = render(request, "labs/sharing/gone.html", {"detail": refusal}, status=404)
        response["X-Robots-Tag"] = "noindex, nofollow"
        response["Referrer-Policy"] = "no-referrer"
        return response

    return guarded


@require_safe
@_secret_address
def agenda(request: HttpRequest, secret: str) -> HttpResponse:
    lab = _lab(Kind.AGENDA, secret)
    meeting, suggestions = meeting_of_agenda(lab, timezone.now()), agenda_of(lab)
    context = {
        "lab": lab,
        "is_sample": settings.SAMPLE,
        "meeting": meeting and in_words(lab, meeting),
        "suggestions": with_papers(suggestions[:MOST_PAPERS]),
        "left_out": max(suggestions.count() - MOST_PAPERS, 0),
    }
    return render(request, "labs/sharing/agenda.html", context)


@require_safe
@_secret_address
def calendar(request: HttpRequest, secret: str) -> HttpResponse:
    content = calendar_of(_lab(Kind.CALENDAR, secret), timezone.now())
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")


@require_safe
@_secret_address
def bibtex(request: HttpRequest, secret: str) -> HttpResponse:
    lab = _lab(Kind.BIBTEX, secret)
    rate_limits.charge(rate_limits.DOWNLOADS, request)
    return HttpResponse(archive_bibtex(lab), content_type="text/plain; charset=utf-8")


@csrf_exempt  # a mail provider posts here with no cookie; the secret in the address is the proof
@require_http_methods(["GET", "HEAD", "POST"])
@_secret_address
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """RFC 8058: a GET only asks, and a POST must not redirect. The page names no lab."""
    member = subscriptions.member_with_token(secret)
    if member is None:
        raise NotFound("This link is incomplete, or you are no longer in that lab and get no mail from it.")
    if request.method == "POST":
        with suppress(NotFound):  # she has just left
            subscriptions.set_mail(member=member, is_wanted=False)
    is_off = request.method == "POST" or not member.wants_mail
    return render(request, "labs/sharing/unsubscribe.html", {"is_off": is_off})


def _lab(kind: str, secret: str) -> Lab:
    lab = lab_with_address(kind, secret)
    if lab is None:
        raise NotFound("It is incomplete or has been turned off. Ask whoever gave it to you for a new one.")
    return lab
