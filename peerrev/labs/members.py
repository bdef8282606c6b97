"""Leaving, removing and owning. A lab always has an owner. Locks go: the account, then labs by id."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from accounts.outbox import withdraw_mail
from peerrev.core.refusals import Refusal
from peerrev.labs import limits
from peerrev.labs.access import NotFound, OwnersOnly, locked
from peerrev.labs.models import Lab, Membership, Removal, Suggestion, Vote


class LastOwner(Refusal):
    code = "last_owner"


def members_of(lab: Lab) -> QuerySet[Membership]:
    return lab.memberships.select_related("user").order_by("-is_owner", Lower("user__username"))


def labs_of(user: User) -> QuerySet[Membership]:
    return user.lab_memberships.select_related("lab").order_by(Lower("lab__name"), "pk")


def member_named(lab: Lab, handle: str) -> Membership:
    handle = handle.strip().removeprefix("@")
    is_possible = handle.isascii() and handle.isprintable()
    found = members_of(lab).filter(user__username__iexact=handle).first() if is_possible else None
    if found is None:
        raise NotFound("Nobody in this lab has that handle.")
    return found


@transaction.atomic
def remove_member(*, member: Membership, handle: str) -> None:
    """With her own handle, she leaves, and may come back by the same invitation."""
    member = locked(member)
    leaver = member_named(member.lab, handle)
    if leaver == member:
        _check_another_owner(member)
    elif member.is_owner:
        Removal.objects.create(lab=member.lab, user=leaver.user)
    else:
        raise OwnersOnly("Only an owner of the lab can remove someone else.")
    _depart(leaver)


@transaction.atomic
def set_owner(*, member: Membership, handle: str, is_owner: bool) -> Membership:
    """To pass a lab on, make another owner, then step down or leave."""
    other = member_named(locked(member, as_owner=True).lab, handle)
    if not is_owner:
        _check_another_owner(other)
    other.is_owner = is_owner
    other.save(update_fields=["is_owner"])
    return other


@transaction.atomic
def leave_every_lab(*, user: User) -> None:
    """For a deleted account. The member of longest standing inherits a lab, and an empty one is deleted."""
    lock_account(user)
    hers = Membership.objects.filter(user=user)
    for lab in Lab.objects.select_for_update(no_key=True).filter(pk__in=hers.values("lab")).order_by("pk"):
        if leaver := hers.filter(lab=lab).first():  # unless she was removed meanwhile
            _depart(leaver)
        heir = lab.memberships.order_by("-is_owner", "joined_at", "pk").first()
        if heir is None:
            lab.delete()
        else:
            lab.memberships.filter(pk=heir.pk).update(is_owner=True)


def lock_account(user: User) -> None:
    """So that she cannot pass her limit in two labs at once, nor enter one while her account is deleted."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))


def check_room_for_a_lab(user: User) -> None:
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise NotFound("This account is closed.")
    if user.lab_memberships.count() >= limits.MOST_LABS:
        raise limits.Full(f"You are in {limits.MOST_LABS} labs, which is the limit. Leave one first.")


def is_last_owner(member: Membership) -> bool:
    return not member.lab.memberships.filter(is_owner=True).exclude(pk=member.pk).exists()


def _check_another_owner(member: Membership) -> None:
    if is_last_owner(member):
        raise LastOwner("A lab needs an owner. Make someone else an owner first, or delete the lab.")


def _depart(member: Membership) -> None:
    """What she suggested and wrote stays. She has no more say in what is still to be discussed."""
    to_come = member.lab.suggestions.exclude(state=Suggestion.State.DISCUSSED)
    Vote.objects.filter(user=member.user_id, suggestion__in=to_come).delete()
    to_come.filter(presenter=member.user_id).update(presenter=None)
    withdraw_mail(user=member.user, topics=[member.lab.mail_topic])
    member.delete()
