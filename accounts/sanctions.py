"""What moderators can do to an account."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import handles, moderation_log
from accounts.models import User
from peerrev.core.refusals import Refusal


def check_may_act_on(*, moderator: User, user: User) -> None:
    if user.pk == moderator.pk:
        raise Refusal("Ask another moderator: nobody moderates their own account.")
    if user.is_superuser or (user.is_staff and not moderator.is_superuser):
        raise Refusal("Only an admin can moderate a moderator, and nobody can moderate an admin.")
    if not user.is_active:
        raise Refusal("This account has been deleted.")


@transaction.atomic
def suspend(*, moderator: User, user: User, scope: str, until: datetime | None, reason: str) -> None:
    """Replaces any earlier suspension. The account's owner is shown the reason."""
    check_may_act_on(moderator=moderator, user=user)
    if until and until <= timezone.now():
        raise Refusal("A suspension must end in the future.")
    user.suspended_from, user.suspended_until = User.Suspension(scope), until
    user.suspension_reason = reason.strip()
    user.save(update_fields=["suspended_from", "suspended_until", "suspension_reason"])
    moderation_log.record(
        moderator=moderator,
        action=f"suspend from {user.get_suspended_from_display().lower()}",
        target=user,
        reason=reason,
        details=f"until {until.isoformat(timespec='minutes')}" if until else "until lifted",
    )


@transaction.atomic
def lift_suspension(*, moderator: User, user: User, reason: str) -> None:
    check_may_act_on(moderator=moderator, user=user)
    if not user.suspension:
        raise Refusal("This account is not suspended.")
    user.suspended_from, user.suspended_until, user.suspension_reason = "", None, ""
    user.save(update_fields=["suspended_from", "suspended_until", "suspension_reason"])
    moderation_log.record(moderator=moderator, action="lift suspension", target=user, reason=reason)


@transaction.atomic
def rename(*, moderator: User, user: User, handle: str, reason: str) -> None:
    """They can still sign in with their email address."""
    check_may_act_on(moderator=moderator, user=user)
    if handles.is_reserved(handle):
        raise Refusal("That handle is reserved.")
    renamed = User.objects.get(pk=user.pk)
    renamed.username = handle
    try:
        renamed.full_clean(validate_unique=False)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from error
    renamed.save(update_fields=["username"])
    moderation_log.record(moderator=moderator, action="rename", target=user, reason=reason)
    user.username = handle
