"""A lab has one invitation at a time, which admits anyone who holds it."""

import hashlib
import re

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from peerrev.labs import limits
from peerrev.labs.access import NotFound, locked
from peerrev.labs.members import check_room_for_a_lab, lock_account
from peerrev.labs.models import Arrival, Lab, Membership, new_secret

_CODE = re.compile(r"(?:^|/join/)([\w-]{16,64})/?(?:[?#].*)?$", re.ASCII)
_LONGEST_LINK = 500


def invitation_link(lab: Lab) -> str | None:
    return settings.PUBLIC_URL + reverse("lab-invitation", args=[lab.invitation]) if lab.invitation else None


def digest_of(lab: Lab) -> str:
    """For a form to say which invitation its page showed."""
    return hashlib.sha256(str(lab.invitation).encode()).hexdigest()[:16]


def code_in(invitation: str) -> str:
    """Takes the code or the whole link, with any punctuation of the sentence that it stood in."""
    found = _CODE.search(invitation[:_LONGEST_LINK].strip().strip("<>().,;!"))
    return found[1] if found else ""


def lab_inviting(user: User | AnonymousUser, invitation: str) -> Lab:
    """A removed member gets the same answer as for a revoked one."""
    lab = Lab.objects.filter(invitation=code_in(invitation)).first()
    if lab is None or lab.removals.filter(user=user.pk).exists():
        raise NotFound("This invitation does not work. Ask an owner of the lab for a new one.")
    return lab


def join(*, user: User, invitation: str) -> Membership:
    """Safe to repeat."""
    limits.charge(limits.JOINING, user)
    with transaction.atomic():
        lock_account(user)
        # Others may take the last place, or an owner revoke the invitation, until the lab is locked.
        list(Lab.objects.select_for_update(no_key=True).filter(pk=lab_inviting(user, invitation).pk))
        lab = lab_inviting(user, invitation)
        if member := lab.memberships.filter(user=user).first():
            return member
        check_room_for_a_lab(user)
        if lab.memberships.count() >= limits.MOST_MEMBERS:
            raise limits.Full(f"This lab is full: it has {limits.MOST_MEMBERS:,} members.")
        return Membership.objects.create(lab=lab, user=user)


def arrive(*, user: User) -> Membership | None:
    """Join the lab whose invitation she signed up by, if there is one still to be tried."""
    arrival = Arrival.objects.filter(user=user).first()
    if arrival is None:
        return None
    arrival.delete()
    return join(user=user, invitation=arrival.invitation)


@transaction.atomic
def renew_invitation(*, member: Membership) -> Lab:
    """The old link stops working. The new one admits anyone, even those who were removed."""
    return _replace(member, new_secret())


@transaction.atomic
def revoke_invitation(*, member: Membership) -> Lab:
    return _replace(member, None)


def _replace(member: Membership, invitation: str | None) -> Lab:
    lab = locked(member, as_owner=True).lab
    lab.invitation = invitation
    lab.save(update_fields=["invitation"])
    lab.removals.all().delete()
    return lab
