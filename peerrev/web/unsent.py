"""Keeping what was typed into a form whose session had ended, and offering it again after signing in.

A form names its typed fields in hidden inputs called `typed`. `_form_fields.html` does so by itself.
Tick boxes that take some choosing are named in ones called `ticked`. Of a file only the name is kept.
"""

import time
from collections.abc import Callable
from hashlib import blake2s
from typing import TypedDict
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from accounts import rate_limits
from peerrev.core.redirects import is_on_this_site, say_not_done

KEPT_FOR = 24 * 3600  # seconds
MOST_FORMS = 10
MOST_CHARACTERS = 100_000
KEEPING = rate_limits.Limit("unsent forms", 120, rate_limits.HOUR)  # each may start a session


class UnsentForm(TypedDict):
    action: str
    typed: list[tuple[str, str]]
    ticked: list[tuple[str, str]]
    files: list[tuple[str, str]]
    hidden: list[tuple[str, str]]
    at: float


def keep_unsent_forms(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        was_signed_in = request.method == "POST" and request.user.is_authenticated
        response = get_response(request)
        if request.method != "POST":
            return response
        onward = urlsplit(response.get("Location", response.get("HX-Redirect", "")))
        if not was_signed_in and onward.path in (reverse("account_login"), reverse("admin:login")):
            if kept := _keep(request):
                return kept
            # A view that leads anywhere else has made arrangements of its own.
            if QueryDict(onward.query).get("next") == request.get_full_path():
                say_not_done(request)
        elif was_signed_in and onward.path != reverse("unsent") and response.status_code < 400:
            _forget_sent(request)
        return response

    return middleware


def keep_after_csrf_failure(request: HttpRequest) -> HttpResponse | None:
    """Signing in anew changes the token. Another site's form is never offered to be sent with a good one."""
    ours = (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL)
    return _keep(request) if request.headers.get("Origin") in ours else None


def _keep(request: HttpRequest) -> HttpResponse | None:
    """The answer to a form that could not be carried out, or None if nothing was put into it."""
    form = _read(request)
    given = form["typed"] + form["ticked"] + form["files"]
    if not (is_on_this_site(form["action"]) and any(text.strip() for _, text in given)):
        return None
    size = sum(len(name) + len(text) for name, text in given + form["hidden"])
    if size > MOST_CHARACTERS or rate_limits.seconds_to_wait(KEEPING, request):
        return render(request, "unsent.html", {"not_kept": form}, status=403)
    _forget(request, request.POST.get("kept", ""))
    request.session["unsent"] = dict([*_kept(request).items(), (_key(form), form)][-MOST_FORMS:])
    if request.user.is_authenticated:
        response = redirect("unsent")
    else:
        kept = "Your form is kept, but for its file" if form["files"] else "Your form is kept"
        messages.info(request, f"You had been signed out. {kept}: sign in to send it.")
        response = redirect_to_login(reverse("unsent"))
    return HttpResponseClientRedirect(response["Location"]) if "HX-Request" in request.headers else response


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def unsent(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _forget(request, request.POST.get("discard", ""))
        return redirect("unsent")
    return render(request, "unsent.html", {"forms": _kept(request)})


def _read(request: HttpRequest) -> UnsentForm:
    typed, ticked = request.POST.getlist("typed"), request.POST.getlist("ticked")
    fields = [
        (name, text)
        for name, texts in request.POST.lists()
        for text in texts
        if "password" not in name and name not in ("csrfmiddlewaretoken", "code", "kept")
    ]
    return {
        "action": request.get_full_path(),
        "typed": [field for field in fields if field[0] in typed],
        "ticked": [field for field in fields if field[0] in ticked],
        "files": [(name, file.name or "") for name in request.FILES for file in request.FILES.getlist(name)],
        "hidden": [field for field in fields if field[0] not in typed + ticked],
        "at": time.time(),
    }


def _key(form: UnsentForm) -> str:
    """Two tabs may send different words to one address."""
    return blake2s(repr([form["action"], form["typed"], form["ticked"]]).encode(), digest_size=8).hexdigest()


def _kept(request: HttpRequest) -> dict[str, UnsentForm]:
    forms = request.session.get("unsent", {})
    return {key: form for key, form in forms.items() if time.time() - form["at"] < KEPT_FOR}


def _forget_sent(request: HttpRequest) -> None:
    """From the page that offers it, or once more from its own."""
    if request.session.get("unsent"):
        _forget(request, request.POST.get("kept") or _key(_read(request)))
        if "kept" in request.POST and _kept(request):
            more = format_html('<a href="{}">More of what you typed</a> is not sent yet.', reverse("unsent"))
            messages.info(request, more)


def _forget(request: HttpRequest, key: str) -> None:
    if key in request.session.get("unsent", {}):
        request.session["unsent"] = {other: form for other, form in _kept(request).items() if other != key}
