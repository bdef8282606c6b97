"""Who wants a digest, and where it may go."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in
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
    if reason := why_barred_from_signing_in(user):
        return reason
    if not user.email:
        return "Your account has no email address, so no digest can be sent."
    confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    if settings.ACCOUNT_EMAIL_VERIFICATION != "none" and not confirmed.exists():
        return "No digest is sent until you confirm your email address."
    return None
