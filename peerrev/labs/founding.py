"""Making a lab, its name and its meeting, and deleting it."""

import datetime
import zoneinfo
from functools import cache

from django.db import transaction

from accounts.models import OutgoingMail, User
from papers.typesetting.source import printable
from peerrev.core.refusals import Refusal
from peerrev.labs import limits
from peerrev.labs.access import locked
from peerrev.labs.members import check_room_for_a_lab, lock_account
from peerrev.labs.models import LONGEST_NAME, Lab, Membership


class InvalidName(Refusal):
    code = "invalid_name"
    status = 400


class InvalidMeeting(Refusal):
    code = "invalid_meeting"
    status = 400


def create_lab(*, user: User, name: str, time_zone: str = "UTC") -> Membership:
    """Returns her membership, as its owner."""
    lab = Lab(name=_checked_name(name), time_zone=_checked_zone(time_zone))
    limits.charge(limits.NEW_LABS, user)
    with transaction.atomic():
        lock_account(user)
        check_room_for_a_lab(user)
        lab.save()
        return Membership.objects.create(lab=lab, user=user, is_owner=True)


@transaction.atomic
def rename_lab(*, member: Membership, name: str) -> Lab:
    lab = locked(member, as_owner=True).lab
    lab.name = _checked_name(name)
    lab.save(update_fields=["name"])
    return lab


@transaction.atomic
def set_meeting(
    *, member: Membership, weekday: int | None, time: datetime.time | None, time_zone: str
) -> Lab:
    """Monday is 0. Without a weekday the lab has no meeting, and keeps only the time zone."""
    lab = locked(member, as_owner=True).lab
    if weekday is not None and weekday not in range(7):
        raise InvalidMeeting("A weekday is a number from 0, for Monday, to 6.")
    if weekday is not None and time is None:
        raise InvalidMeeting("Give the time of the meeting as well as its day.")
    lab.weekday, lab.time_zone = weekday, _checked_zone(time_zone)
    lab.time = None if weekday is None or time is None else datetime.time(time.hour, time.minute)
    lab.save(update_fields=["weekday", "time", "time_zone"])
    return lab


@transaction.atomic
def delete_lab(*, member: Membership) -> None:
    lab = locked(member, as_owner=True).lab
    OutgoingMail.objects.filter(topic=lab.mail_topic).delete()
    lab.delete()


@cache
def time_zones() -> dict[str, str]:
    """Their names, by their spelling in lower case."""
    return {name.lower(): name for name in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})}


def _checked_zone(spelling: str) -> str:
    if name := time_zones().get("_".join(spelling.lower().split())):
        return name
    raise InvalidMeeting("That is not a time zone such as Europe/London or America/New_York.")


def _checked_name(name: str) -> str:
    name = " ".join(printable(name).split())
    if not any(letter.isprintable() and not letter.isspace() for letter in name):
        raise InvalidName("Give the lab a name.")
    if len(name) > LONGEST_NAME:
        raise InvalidName(f"A lab’s name has {LONGEST_NAME} characters at most, and this has {len(name):,}.")
    return name
