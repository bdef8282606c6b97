"""Someone who signs up by an invitation joins the lab at her first sign-in, wherever and whenever that is.

Until then the site may be waiting for her to confirm her address, and she is not a member.
"""

from typing import Any

from allauth.account.signals import user_logged_in, user_signed_up
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.models import User
from peerrev.core.refusals import Refusal
from peerrev.labs import invitations
from peerrev.labs.models import Arrival, Lab

COOKIE = "lab_invitation"  # holds the code, so that no address or Referer need


def invitation_followed(request: HttpRequest) -> str:
    return invitations.code_in(request.COOKIES.get(COOKIE, ""))


def forget_invitation(request: HttpRequest, response: HttpResponse, to: Lab) -> None:
    """One to another lab stays, for the tab that shows it."""
    if invitation_followed(request) == to.invitation:
        response.delete_cookie(COOKIE)


@receiver(user_signed_up)
def _note_arrival(request: HttpRequest, user: User, **_: Any) -> None:
    """Only for a sign-up that began on the invitation's page: the cookie may be another person's."""
    # The form's own comes first, since a link followed in another tab replaces the cookie.
    code = invitations.code_in(request.POST.get("invitation", "")) or invitation_followed(request)
    if code and request.POST.get("next") == reverse("lab-join"):
        Arrival.objects.create(user=user, invitation=code)


@receiver(user_logged_in)
def _lead_into_lab(request: HttpRequest, response: HttpResponse, user: User, **_: Any) -> None:
    try:
        member = invitations.arrive(user=user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        response["Location"] = reverse("labs")
        response.delete_cookie(COOKIE)
        return
    if member is not None:
        response["Location"] = member.lab.get_absolute_url()
        forget_invitation(request, response, member.lab)
