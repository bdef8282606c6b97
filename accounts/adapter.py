"""The site's rules and words, where allauth asks for them."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts import emails, handles, outbox, rate_limits, signup_policy
from accounts.models import User
from accounts.notices import site_context

_LINK_TOPICS = {
    "account/email/email_confirmation": emails.CONFIRMATION,
    "account/email/email_confirmation_signup": emails.CONFIRMATION,
    "account/email/password_reset_key": emails.RESET,
}
_LINKS_KEPT_FOR = timedelta(days=1)  # of the three for which they work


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
        try:
            return super().clean_username(username, shallow)
        except ValidationError as error:
            if error.code == "username_taken" and settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory":
                hint = "If it is yours and you mistyped your address, sign in to correct that."
                raise ValidationError(f"{error.message} {hint}") from error
            raise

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

    def get_login_stages(self) -> list[str]:
        return [*super().get_login_stages(), "accounts.stages.SuspensionStage"]

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's includes the Host header, so each spelling of that would get attempts of its own.

        PostgreSQL matches names in upper case, where a dotless i or a long s is a plain letter.
        """
        return f"name:{credentials.get('email', credentials.get('username', '')).upper()}"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_client_ip(self, request: HttpRequest) -> str:
        return rate_limits.client_address(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        user = context.get("user") or User.objects.filter(email=email.lower()).first()
        message = self.render_mail(template_prefix, email, context | site_context() | {"user": user})
        topic = _LINK_TOPICS.get(template_prefix, "")
        outbox.queue_mail(
            message, user=user, topic=topic, keep_for=_LINKS_KEPT_FOR if topic else outbox.KEPT_FOR
        )

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        super().send_notification_mail(template_prefix, user, (context or {}) | {"user": user}, email)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))


def _public(url: str) -> str:
    """Behind a proxy, the request's own host may not be one that the reader can reach."""
    return f"{settings.PUBLIC_URL}{urlsplit(url).path}"
