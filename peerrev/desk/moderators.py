from django.contrib.auth.models import Group, Permission

from accounts.models import User

PERMISSIONS = ["view_paper", "change_paper"]


def appoint_moderator(*, user: User) -> None:
    group, _ = Group.objects.get_or_create(name="Moderators")
    group.permissions.add(*Permission.objects.filter(codename__in=PERMISSIONS))
    user.groups.add(group)
    user.is_staff = True
    user.save(update_fields=["is_staff"])


def appoint_admin(*, user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
