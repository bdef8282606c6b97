"""An account's email address."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django.conf import settings
from django.db import transaction

from accounts.models import OutgoingMail, User
from accounts.notices import notify
from accounts.outbox import withdraw_mail
from peerrev.core.refusals import Refusal

CONFIRMATION, RESET = "confirmation link", "reset link"  # topics in the outbox


class SameAddress(Refusal):
    pass


@transaction.atomic
def change_email(*, user: User, email: str) -> None:
    """A confirmed address stays in use until the new one is confirmed too. The old one is told."""
    _lock(user)
    own = EmailAddress.objects.filter(user=user)
    if settings.EMAIL_URL and own.filter(email=email, verified=False, primary=False).exists():
        return  # asked for already
    _make_way(user, email)
    is_confirmed = has_confirmed_address(user)
    # An address that was never confirmed may be a stranger's, who is not to learn the new one.
    notify(user, "email_change_requested", new_email=email if is_confirmed else None)
    if settings.EMAIL_URL and is_confirmed:
        own.filter(verified=False).delete()
        EmailAddress.objects.create(user=user, email=email)
    else:
        _replace(user, email)


@transaction.atomic
def correct_email(*, user: User, email: str) -> None:
    """For someone whom a mistyped address has kept from ever signing in."""
    _lock(user)
    if user.last_login:  # the address may be the real owner's, who must be told
        change_email(user=user, email=email)
    else:
        _make_way(user, email)
        _replace(user, email)


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def unconfirmed_address(user: User) -> Any:
    """The EmailAddress that awaits confirmation, on a site that can send mail."""
    return EmailAddress.objects.filter(user=user, verified=False).first() if settings.EMAIL_URL else None


def undelivered_confirmation(user: User) -> OutgoingMail | None:
    return user.outgoing_mail.filter(topic=CONFIRMATION).exclude(problem="").first()


@transaction.atomic
def cancel_email_change(*, user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # against a confirmation meanwhile
    if EmailAddress.objects.filter(user=user, verified=False, primary=False).delete()[0]:
        withdraw_mail(user=user, topics=[CONFIRMATION])


def release_address(*, email: str) -> None:
    """Drop unconfirmed changes to an address. Asking for one must not keep it from its real owner."""
    EmailAddress.objects.filter(email=email.lower(), verified=False, primary=False).delete()


def end_pending_on_new_password(instance: User, created: bool, **signal: Any) -> None:
    """Whoever knew the old password may have asked for a change of address.

    On saving a user, so that it holds for a reset, a change and `changepassword` alike. Sessions, reset links
    and half-finished sign-ins are tied to the password's hash, and end by themselves.
    """
    if not created and instance.has_new_password:
        cancel_email_change(user=instance)
        withdraw_mail(user=instance, topics=[RESET])


def _lock(user: User) -> None:
    """A request that passed its check of the password must not outlast a reset, or a deletion."""
    current = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if current.password != user.password:
        raise Refusal("The password has just been changed, so the address was not.")
    user.email = current.email


def _make_way(user: User, email: str) -> None:
    if email == user.email:
        raise SameAddress("That is your address already.")
    release_address(email=email)
    if any(holder.pk != user.pk for holder in filter_users_by_email(email)):
        raise Refusal("Another account has that email address.")
    withdraw_mail(user=user, topics=[CONFIRMATION, RESET])


def _replace(user: User, email: str) -> None:
    """With a new row, since a confirmation link names a row and not an address."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])
    EmailAddress.objects.create(user=user, email=email, primary=True)
