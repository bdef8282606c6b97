from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import emails
from accounts.forms import ChangeEmailForm
from accounts.models import User
from accounts.users import signed_in
from peerrev.core.refusals import Refusal


@login_required
def email(request: HttpRequest) -> HttpResponse:
    """In place of allauth's page, which cannot change an address on a site without mail."""
    user = signed_in(request)
    if "cancel" in request.POST:
        emails.cancel_email_change(user=user)
        return redirect("account_email")
    if "resend" in request.POST:
        return _confirm_if_needed(request, user, otherwise="Your address needs no confirming.")
    form = ChangeEmailForm(user, request.POST or None)
    if form.is_valid():
        try:
            emails.change_email(user=user, email=form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error("email", str(refusal))
        else:
            return _confirm_if_needed(request, user, otherwise=f"Your address is now {user.email}.")
    context = {"form": form, "unconfirmed": emails.unconfirmed_address(user)}
    return render(request, "accounts/email.html", context)


def _confirm_if_needed(request: HttpRequest, user: User, *, otherwise: str) -> HttpResponse:
    if unconfirmed := emails.unconfirmed_address(user):
        unconfirmed.send_confirmation(request)
        messages.success(request, f"Follow the link in our mail to {unconfirmed.email} to confirm it.")
    else:
        messages.success(request, otherwise)
    return redirect("account_email")
