from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import emails
from accounts.forms import ChangeEmailForm
from accounts.refusals import Refusal
from accounts.users import signed_in


@login_required
def email(request: HttpRequest) -> HttpResponse:
    """In place of allauth's page, which cannot change an address on a site without mail."""
    user = signed_in(request)
    form = ChangeEmailForm(user, request.POST if "email" in request.POST else None)
    if "cancel" in request.POST:
        emails.cancel_email_change(user=user)
    elif form.is_valid():
        try:
            emails.change_email(user=user, email=form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error("email", str(refusal))
    unconfirmed = emails.unconfirmed_address(user)
    if request.method != "POST" or form.errors:
        return render(request, "accounts/email.html", {"form": form, "unconfirmed": unconfirmed})
    if unconfirmed and "cancel" not in request.POST:
        unconfirmed.send_confirmation(request)
        messages.success(request, f"Follow the link in our mail to {unconfirmed.email} to confirm it.")
    elif form.is_bound and not settings.EMAIL_URL:
        messages.success(request, f"Your address is now {user.email}.")
    return redirect("account_email")
