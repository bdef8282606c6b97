"""Telling someone by mail of a change to their account."""

from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from accounts.models import User
from accounts.outbox import queue_mail


def site_context() -> dict[str, Any]:
    """What every mail about an account may use."""
    return {"site_url": settings.PUBLIC_URL, "contact": settings.CONTACT}


def notify(user: User, name: str, **context: Any) -> None:
    """`name` is that of a pair of templates in account/email/. Unlike allauth's, this needs no request."""
    if not (settings.EMAIL_URL and user.email):
        return
    context |= site_context() | {"user": user}
    subject, text = (
        render_to_string(f"account/email/{name}_{part}.txt", context).strip()
        for part in ("subject", "message")
    )
    queue_mail(
        EmailMessage(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject, text, to=[user.email]), user=user
    )
