"""What only an admin does, or whoever runs the server."""

from allauth.mfa.models import Authenticator
from django.db import transaction

from accounts.models import User
from accounts.moderation_log import record
from accounts.notices import notify
from market.refusals import NothingToChange
from peerrev.core.refusals import Refusal
from peerrev.moderation import moderators
from peerrev.moderation.actions.people import lock_account


@transaction.atomic
def appoint(*, moderator: User, user: User, reason: str) -> None:
    moderators.check_admin(moderator)
    user = lock_account(moderator=moderator, user=user, reason=reason)
    if moderators.moderators().filter(pk=user.pk).exists():
        raise NothingToChange("They are a moderator already.")
    moderators.appoint_moderator(user=user)
    record(moderator=moderator, action="appoint as moderator", target=user, reason=reason)


@transaction.atomic
def appoint_by_command(*, user: User, as_admin: bool) -> None:
    """Nobody is signed in, and every entry of the log needs an account, so this one is under their own."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)  # against a deletion meanwhile
    if not user.is_active:
        raise Refusal("This account has been deleted.")
    if user.is_superuser and not as_admin:
        raise Refusal(f"{user} is an admin, who can do all that a moderator can.")
    (moderators.appoint_admin if as_admin else moderators.appoint_moderator)(user=user)
    record(
        moderator=user,
        action=f"appoint as {'admin' if as_admin else 'moderator'}",
        target=user,
        reason="Done on the server, with the create_admin command.",
    )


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
    notify(user, "two_factor_turned_off")
