"""The site's rules and words, where allauth asks for them."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse

from accounts import handles, rate_limits, signup_policy
from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That handle is taken.",
        "username_password_mismatch": "That handle and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "enter_current_password": "That is not your password. Nothing was changed.",
        "incorrect_password": "That is not your password.",
        "email_taken": "An account has this email address already. Sign in, or reset its password.",
        "too_many_login_attempts": "There have been too many wrong attempts. Try again in five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_IS_OPEN)

    def clean_username(self, username: str, shallow: bool = False) -> Any:
        if handles.is_reserved(username):
            raise ValidationError("That handle is reserved. Please choose another.")
        return super().clean_username(username, shallow)

    def clean_email(self, email: str) -> str:
        domains = settings.SIGNUP_DOMAINS
        is_for_reset = self.request.resolver_match.url_name == "account_reset_password"
        if domains and not is_for_reset and not signup_policy.is_at(email, domains):
            raise ValidationError(f"This site takes only addresses at {' or '.join(domains)}.")
        return email

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)  # hashing is slow, so it takes no lock
        user.must_verify_email = bool(settings.EMAIL_URL)
        if commit:
            with transaction.atomic():
                user.save()
        return user

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        if user.is_active and (reason := why_barred_from_signing_in(user)):
            return render(request, "accounts/suspended.html", {"reason": reason}, status=403)
        return super().pre_login(request, user, **options)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_client_ip(self, request: HttpRequest) -> str:
        return rate_limits.client_address(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context | {"site_url": settings.PUBLIC_URL})
        except OSError:
            logger.exception("Mail could not be sent")
            messages.error(
                self.request, "Our mail could not be sent just now. Please ask for it again later."
            )

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))


def _public(url: str) -> str:
    """Behind a proxy, the request's own host may not be one that the reader can reach."""
    return f"{settings.PUBLIC_URL}{urlsplit(url).path}"
