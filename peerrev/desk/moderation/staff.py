"""What only an admin does."""

from allauth.mfa.models import Authenticator
from django.db import transaction

from accounts.models import User
from accounts.moderation_log import record
from market.refusals import NothingToChange
from peerrev.desk import moderators
from peerrev.desk.moderation.people import lock_account


@transaction.atomic
def appoint(*, moderator: User, user: User, reason: str) -> None:
    moderators.check_admin(moderator)
    user = lock_account(moderator=moderator, user=user, reason=reason)
    if moderators.moderators().filter(pk=user.pk).exists():
        raise NothingToChange("They are a moderator already.")
    moderators.appoint_moderator(user=user)
    record(moderator=moderator, action="appoint as moderator", target=user, reason=reason)


@transaction.atomic
def dismiss(*, moderator: User, user: User, reason: str) -> None:
    moderators.check_admin(moderator)
    user = lock_account(moderator=moderator, user=user, reason=reason)
    if not user.is_staff:
        raise NothingToChange("They are not a moderator.")
    moderators.dismiss_moderator(user=user)
    record(moderator=moderator, action="dismiss as moderator", target=user, reason=reason)


@transaction.atomic
def turn_off_two_factor(*, moderator: User, user: User, reason: str) -> None:
    """For someone who has lost both their device and their recovery codes."""
    moderators.check_admin(moderator)
    user = lock_account(moderator=moderator, user=user, reason=reason)
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise NothingToChange("They do not use two-factor sign-in.")
    record(moderator=moderator, action="turn off two-factor sign-in", target=user, reason=reason)
