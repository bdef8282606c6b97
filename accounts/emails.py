"""An account's email address."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django.conf import settings
from django.db import transaction

from accounts.models import User
from peerrev.core.refusals import Refusal


@transaction.atomic
def change_email(*, user: User, email: str) -> None:
    """A confirmed address stays in use until the new one is confirmed too."""
    if email == user.email:
        raise Refusal("That is your address already.")
    release_address(email=email)
    if any(holder.pk != user.pk for holder in filter_users_by_email(email)):
        raise Refusal("Another account has that email address.")
    own = EmailAddress.objects.filter(user=user)
    if settings.EMAIL_URL and own.filter(verified=True).exists():
        own.filter(verified=False).delete()
        EmailAddress.objects.create(user=user, email=email)
        return
    own.delete()
    user.email = email
    user.save(update_fields=["email"])
    EmailAddress.objects.create(user=user, email=email, primary=True)


def unconfirmed_address(user: User) -> Any:
    """The EmailAddress that awaits confirmation, on a site that can send mail."""
    return EmailAddress.objects.filter(user=user, verified=False).first() if settings.EMAIL_URL else None


def cancel_email_change(*, user: User) -> None:
    EmailAddress.objects.filter(user=user, verified=False, primary=False).delete()


def release_address(*, email: str) -> None:
    """Drop unconfirmed changes to an address. Asking for one must not keep it from its real owner."""
    EmailAddress.objects.filter(email=email.lower(), verified=False, primary=False).delete()
