"""Who wants the agenda by mail."""

from django.db import transaction

from accounts.outbox import withdraw_mail
from peerrev.labs.access import locked
from peerrev.labs.models import Membership


@transaction.atomic
def set_mail(*, member: Membership, is_wanted: bool) -> None:
    member = locked(member)
    Membership.objects.filter(pk=member.pk).update(wants_mail=is_wanted)
    if not is_wanted:
        withdraw_mail(user=member.user, topics=[member.lab.mail_topic])


def member_with_token(token: str) -> Membership | None:
    return Membership.objects.select_related("user").filter(mail_token=token).first()
