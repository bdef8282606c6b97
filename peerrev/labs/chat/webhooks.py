"""What an owner does with the lab's chat."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from peerrev.core.refusals import Refusal
from peerrev.labs.access import locked, membership_of
from peerrev.labs.chat.addresses import BadAddress, read_address, seal
from peerrev.labs.chat.models import Post, Webhook
from peerrev.labs.models import Membership

MOST_TESTS_AN_HOUR = 10


class NotConnected(Refusal):
    code = "no_webhook"


class TooManyTests(Refusal):
    code = "too_many_tests"
    status = 429


def webhook_of(member: Membership) -> Webhook | None:
    membership_of(member.user, member.lab_id, as_owner=True)
    return Webhook.objects.filter(lab=member.lab_id).first()


@transaction.atomic
def connect(
    *, member: Membership, address: str, posts_picks: bool = False, posts_league: bool = False
) -> None:
    """With no address, the present one stays."""
    member = locked(member, as_owner=True)
    wanted = {"posts_picks": posts_picks, "posts_league": posts_league}
    if address.strip():
        checked = read_address(address, settings.CHAT_HOSTS)
        # A new row in the old one's place, so that it has none of its failures.
        Webhook(
            lab=member.lab,
            service=checked.service,
            sealed_address=seal(checked),
            connected_by=member,
            **wanted,
        ).save()
    elif not Webhook.objects.filter(lab=member.lab).update(**wanted):
        raise BadAddress("Paste the webhook’s address.")


@transaction.atomic
def disconnect(*, member: Membership) -> None:
    Webhook.objects.filter(lab=locked(member, as_owner=True).lab).delete()


@transaction.atomic
def resume(*, member: Membership) -> None:
    """She answers for the channel from now on."""
    member = _with_webhook(member)
    Webhook.objects.filter(lab=member.lab).update(connected_by=member, is_gone=False)


@transaction.atomic
def send_test(*, member: Membership) -> None:
    """Also while posts are paused, to find out where they would go."""
    if is_testing(member := _with_webhook(member)):
        return
    tests = Post.objects.filter(lab=member.lab, kind=Post.Kind.TEST)
    if tests.filter(created_at__gt=timezone.now() - timedelta(hours=1)).count() >= MOST_TESTS_AN_HOUR:
        raise TooManyTests(f"A lab can send {MOST_TESTS_AN_HOUR} test messages an hour.")
    Post.objects.create(lab=member.lab, kind=Post.Kind.TEST)


def is_testing(member: Membership) -> bool:
    return Post.objects.filter(lab=member.lab_id, kind=Post.Kind.TEST).exclude(state=Post.State.OVER).exists()


def _with_webhook(member: Membership) -> Membership:
    member = locked(member, as_owner=True)
    if not Webhook.objects.filter(lab=member.lab).exists():
        raise NotConnected("The lab has no webhook. Connect one first.")
    return member
