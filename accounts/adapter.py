from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That handle is taken.",
        "username_password_mismatch": "That handle and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "email_taken": "An account has this email address already. Sign in, or reset its password.",
    }

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user.must_verify_email = bool(settings.EMAIL_URL)
        return super().save_user(request, user, form, commit)
