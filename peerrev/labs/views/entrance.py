"""The list of one's labs, making one, and following an invitation."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.forms import SignUpForm
from accounts.users import signed_in
from peerrev.core.refusals import Refusal
from peerrev.labs import arrivals, founding, invitations, meetings
from peerrev.labs.access import NotFound
from peerrev.labs.forms import InvitationForm, NewLabForm
from peerrev.labs.members import labs_of
from peerrev.labs.models import Lab
from peerrev.labs.pages import unlisted


@unlisted
def labs(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and not request.user.is_authenticated:
        return render(request, "labs/labs.html")
    return _own_labs(request)


@login_required
def _own_labs(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), NewLabForm(request.POST or None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return redirect(founding.create_lab(user=user, **form.cleaned_data).lab)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
            status = refusal.status
    rows = []
    for member in labs_of(user):
        meeting = meetings.meeting_of_agenda(member.lab, timezone.now())
        rows.append((member, meeting and meetings.in_words(member.lab, meeting)))
    return render(request, "labs/labs.html", {"form": form, "rows": rows}, status=status)


@unlisted
def follow_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """No page is shown at this address, so no Referer holds it. The answer is the same for any code."""
    response = redirect("lab-join")
    response.set_cookie(
        arrivals.COOKIE,
        invitations.code_in(secret) or "broken",
        max_age=timedelta(days=1),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@unlisted
def join(request: HttpRequest) -> HttpResponse:
    """A visitor, who may be a chat program, is not told which lab it is."""
    if request.method == "POST":
        return _accept(request) if request.user.is_authenticated else redirect_to_login(request.path)
    context: dict[str, object] = {"form": InvitationForm()}
    if arrivals.COOKIE not in request.COOKIES:
        return render(request, "labs/join.html", context)
    code = arrivals.invitation_followed(request)
    try:
        lab = invitations.lab_inviting(request.user, code)
    except NotFound as refusal:
        return render(request, "labs/join.html", context | {"refusal": str(refusal)}, status=404)
    if not request.user.is_authenticated:
        form = SignUpForm() if settings.SIGNUP_IS_OPEN else None
        return render(request, "labs/invited.html", {"form": form, "code": code})
    if lab.memberships.filter(user=signed_in(request)).exists():
        return _enter(request, lab)
    return render(request, "labs/invited.html", {"invited_to": lab.name, "code": code})


def _accept(request: HttpRequest) -> HttpResponse:
    form, status = InvitationForm(request.POST), 400
    if form.is_valid():
        try:
            return _enter(request, invitations.join(user=signed_in(request), **form.cleaned_data).lab)
        except Refusal as refusal:
            form.add_error("invitation", str(refusal))
            status = refusal.status
    return render(request, "labs/join.html", {"form": form}, status=status)


def _enter(request: HttpRequest, lab: Lab) -> HttpResponse:
    response = redirect(lab)
    arrivals.forget_invitation(request, response, lab)
    return response
