"""Who wants a digest, and where it may go."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import restrictions
from accounts.models import User
from market.settlements.settling import latest_settlement
from peerrev.digest.models import Subscription

Frequency = Subscription.Frequency


def frequency_of(user: User) -> str:
    return Subscription.objects.filter(user=user).values_list("frequency", flat=True).first() or Frequency.OFF


@transaction.atomic
def set_frequency(*, user: User, frequency: str) -> None:
    """A new subscription starts with the latest listing. Moving between daily and weekly skips none."""
    latest = latest_settlement()
    start = (latest.day if latest else timezone.localdate()) - timedelta(days=1)
    days = {"covered_through": start, "claimed_through": start}
    Subscription.objects.get_or_create(user=user, defaults={"frequency": frequency, **days})
    own = Subscription.objects.filter(user=user)
    own.filter(frequency=Frequency.OFF, claimed_through__lt=start).update(**days)
    own.update(frequency=frequency)


def find_subscription(token: str) -> Subscription | None:
    return Subscription.objects.filter(token=token).first()


def unsubscribe(*, subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(frequency=Frequency.OFF)


def why_no_mail(user: User) -> str | None:
    return restrictions.why_no_mail(user, of="digest")
