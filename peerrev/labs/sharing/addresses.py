"""Read-only addresses. An owner turns a kind on, and each member then has an address of her own.

So whatever address someone was shown ends with her membership, and nobody else's calendar breaks.
"""

import re
from base64 import urlsafe_b64encode

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.restrictions import why_barred_from_signing_in
from peerrev.labs.access import NotFound, locked
from peerrev.labs.models import Lab, Membership, SharedAddress

Kind = SharedAddress.Kind


@transaction.atomic
def share(*, member: Membership, kind: str) -> None:
    SharedAddress.objects.get_or_create(lab=locked(member, as_owner=True).lab, kind=_known(kind))


@transaction.atomic
def revoke(*, member: Membership, kind: str) -> None:
    """Every member's, for good. Sharing again makes new ones."""
    locked(member, as_owner=True).lab.addresses.filter(kind=_known(kind)).delete()


def addresses_of(member: Membership) -> dict[str, str]:
    """By kind, for those that are on."""
    return {
        shared.kind: settings.PUBLIC_URL + reverse(f"shared-{shared.kind}", args=[_secret(shared, member)])
        for shared in SharedAddress.objects.filter(lab=member.lab_id)
    }


def lab_with_address(kind: str, secret: str) -> Lab | None:
    """The address is a way of signing in, so it works only while that does."""
    number = re.match(r"([0-9]{1,18})-", secret)
    member = Membership.objects.select_related("lab", "user").filter(pk=number[1]).first() if number else None
    if member is None or why_barred_from_signing_in(member.user):
        return None
    shared = member.lab.addresses.filter(kind=kind).first()
    return member.lab if shared and constant_time_compare(secret, _secret(shared, member)) else None


def _secret(shared: SharedAddress, member: Membership) -> str:
    # A restored site may give her number to a later member, but not her token.
    proof = salted_hmac("lab address", member.mail_token, secret=shared.secret, algorithm="sha256")
    return f"{member.pk}-{urlsafe_b64encode(proof.digest()[:18]).decode()}"


def _known(kind: str) -> str:
    if kind not in Kind.values:
        raise NotFound("There is no such kind of address.")
    return kind
