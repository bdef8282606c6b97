"""Who moderates."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import AnonymousUser, Group, Permission
from django.db import connection
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.refusals import Refusal
from accounts.standing import why_barred_from_signing_in

GROUP = "Moderators"

# The group may look at these, and change none of them. Changes are the actions in `moderation`.
VIEWABLE = {
    "accounts": ["user", "moderationentry"],
    "arxiv": ["failedfetch"],
    "desk": ["report"],
    "market": ["word", "trade", "transfer"],
    "papers": ["paper", "listing"],
    "proposals": ["proposal"],
}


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
    update_permissions()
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


def update_permissions(**signal: Any) -> None:
    """Also runs after each `migrate`, so that the group has this release's permissions and no others."""
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    if group := Group.objects.filter(name=GROUP).first():
        wanted = Q()
        for app, models in VIEWABLE.items():
            create_permissions(apps.get_app_config(app), verbosity=0)  # Django may not have got to it yet
            wanted |= Q(content_type__app_label=app, codename__in=[f"view_{model}" for model in models])
        group.permissions.set(Permission.objects.filter(wanted))
