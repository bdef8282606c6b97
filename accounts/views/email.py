"""Changing, correcting and confirming an email address."""

from typing import Any

from allauth.account import app_settings as allauth_settings
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage
from allauth.account.views import ConfirmEmailView
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import emails
from accounts.forms import AddressForm, ChangeEmailForm
from accounts.models import User
from accounts.stages import stopped_at
from accounts.users import signed_in
from peerrev.core.refusals import Refusal


@login_required
def email(request: HttpRequest) -> HttpResponse:
    """In place of allauth's page, which cannot change an address on a site without mail."""
    user = signed_in(request)
    if "cancel" in request.POST or "resend" in request.POST:
        _act_on_unconfirmed(request, user)
        return redirect("account_email")
    form = ChangeEmailForm(user, request.POST or None)
    if form.is_valid():
        try:
            emails.change_email(user=user, email=form.cleaned_data["email"])
        except emails.SameAddress:
            messages.success(request, f"Your address is {user.email}.")
            return redirect("account_email")
        except Refusal as refusal:
            form.add_error("email", str(refusal))
        else:
            _confirm_if_needed(request, user, otherwise=f"Your address is now {user.email}.")
            return redirect("account_email")
    context = {
        "form": form,
        "unconfirmed": emails.unconfirmed_address(user),
        "undelivered": emails.undelivered_confirmation(user),
    }
    return render(request, "accounts/email.html", context)


def _act_on_unconfirmed(request: HttpRequest, user: User) -> None:
    """Each button carries the address that the page showed."""
    shown, unconfirmed = (
        request.POST.get("cancel") or request.POST.get("resend"),
        emails.unconfirmed_address(user),
    )
    if shown and unconfirmed and shown != unconfirmed.email:
        messages.error(request, "That page was old, so nothing was done. This is how things stand.")
    elif "resend" in request.POST:
        _confirm_if_needed(request, user, otherwise="Your address needs no confirming.")
    elif shown == user.email:
        messages.error(request, f"{shown} has been confirmed meanwhile, and is your address now.")
    else:
        emails.cancel_email_change(user=user)
        messages.success(request, f"Your address stays {user.email}.")


def _confirm_if_needed(request: HttpRequest, user: User, *, otherwise: str) -> None:
    if unconfirmed := emails.unconfirmed_address(user):
        unconfirmed.send_confirmation(request)
        messages.success(request, f"Follow the link in our mail to {unconfirmed.email} to confirm it.")
    else:
        messages.success(request, otherwise)


@never_cache
def awaiting_confirmation(request: HttpRequest) -> HttpResponse:
    """Where signing up or in ends, on a site that lets nobody in unconfirmed. It mends a mistyped address."""
    login = stopped_at(request, EmailVerificationStage.key)
    if not login:
        return render(request, "account/verification_sent.html")
    # No user: they signed up with another account's address, which this page must not give away.
    user: User | None = login.user
    # Or a password alone could take the address of an account that has more to guard it.
    may_correct = not user or not (is_mfa_enabled(user) or emails.has_confirmed_address(user))
    form = AddressForm(request.POST or None)
    if may_correct and form.is_valid():
        if not user:
            messages.info(request, "Please sign up again, with the right address.")
            return redirect("account_signup")
        try:
            if form.cleaned_data["email"] != user.email:
                emails.correct_email(user=user, email=form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error("email", str(refusal))
        else:
            _confirm_if_needed(request, user, otherwise="Your address needs no confirming.")
            return redirect("account_email_verification_sent")
    unconfirmed = user and emails.unconfirmed_address(user)
    context = {
        "address": unconfirmed.email if unconfirmed else login.email,
        "form": form if may_correct else None,
        "undelivered": user and emails.undelivered_confirmation(user),
        "contact": settings.CONTACT,
    }
    return render(request, "account/verification_sent.html", context)


class ConfirmEmail(ConfirmEmailView):  # type: ignore[misc]
    """allauth's, which would answer a second click with "Not found"."""

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(confirmed=self._addresses().filter(verified=True).first(), **context)

    @transaction.atomic
    def post(self, *args: Any, **kwargs: Any) -> Any:
        if address := self._addresses().first():
            # allauth saves what it has read, which would undo a reset or a cancellation made meanwhile.
            User.objects.select_for_update(no_key=True).get(pk=address.user_id)
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)

    def _addresses(self) -> Any:
        """The one that the link names, confirmed or not, if it is still there."""
        try:
            key = signing.loads(self.kwargs["key"], salt=allauth_settings.SALT)
        except signing.BadSignature:
            return EmailAddress.objects.none()
        return EmailAddress.objects.filter(pk=key)
