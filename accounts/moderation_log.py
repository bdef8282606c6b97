from django.db import models

from accounts.models import ModerationEntry, User
from peerrev.core.refusals import Refusal

LONGEST_REASON = 1000


def record(*, moderator: User, action: str, target: models.Model, reason: str, details: str = "") -> None:
    """Call inside the action's transaction: without a reason, this refuses and the action is undone."""
    if not 0 < len(reason.strip()) <= LONGEST_REASON:
        raise Refusal(f"Give a reason, of up to {LONGEST_REASON:,} characters.")
    ModerationEntry.objects.create(
        moderator=moderator,
        action=action,
        target_type=target._meta.label_lower,
        target_id=str(target.pk),
        reason=reason.strip(),
        details=details,
    )


def entries_about(target: models.Model) -> models.QuerySet[ModerationEntry]:
    """Oldest first."""
    about = ModerationEntry.objects.filter(target_type=target._meta.label_lower, target_id=str(target.pk))
    return about.order_by("id")
