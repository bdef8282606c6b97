"""Who moderates."""

from django.contrib.auth.models import AnonymousUser, Group
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in
from peerrev.core.refusals import Refusal

GROUP = "Moderators"  # belonging is all that counts: the desk consults none of Django's permissions


class NotAllowed(Refusal):
    code = "permission_denied"
    status = 403


def moderators() -> QuerySet[User]:
    """Admins too."""
    members = User.groups.through.objects.filter(group__name=GROUP).values("user")
    return User.objects.filter(Q(is_superuser=True) | Q(pk__in=members), is_staff=True, is_active=True)


def is_moderator(user: User | AnonymousUser) -> bool:
    return (
        isinstance(user, User)
        and not why_barred_from_signing_in(user)
        and moderators().filter(pk=user.pk).exists()
    )


def check_moderator(user: User) -> None:
    if not is_moderator(user):
        raise NotAllowed("Only a moderator can do this.")


def check_admin(user: User) -> None:
    if not (user.is_superuser and is_moderator(user)):
        raise NotAllowed("Only an admin can do this.")


def appoint_moderator(*, user: User) -> None:
    group, _ = Group.objects.get_or_create(name=GROUP)
    user.groups.add(group)
    user.is_staff = True
    user.save(update_fields=["is_staff"])


def dismiss_moderator(*, user: User) -> None:
    user.groups.clear()
    user.is_staff = False
    user.save(update_fields=["is_staff"])


def appoint_admin(*, user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
