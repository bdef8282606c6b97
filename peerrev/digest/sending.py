"""Sending each digest that is due, once."""

import logging
from datetime import date, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.outbox import is_server_away
from market.models import Settlement
from market.settlements.settling import latest_settlement
from peerrev.digest.composing import compose
from peerrev.digest.models import Subscription
from peerrev.digest.subscriptions import Frequency, why_no_mail

logger = logging.getLogger(__name__)

_FRIDAY = 4
_LONGEST_SEND = timedelta(minutes=10)
_LONGEST_PAUSE = timedelta(days=1)


class _ServerAway(Exception):
    pass


def send_due_digests() -> int:
    """Returns how many were sent. Safe to repeat, or to run twice at once."""
    # Only a complete listing settles, and listings settle in order.
    latest = latest_settlement()
    if latest is None:
        return 0
    due = Subscription.objects.filter(
        Q(frequency=Frequency.DAILY, claimed_through__lt=latest.day)
        | Q(frequency=Frequency.WEEKLY, claimed_through__lt=_last_friday(latest.day)),
        Q(not_before=None) | Q(not_before__lte=timezone.now()),
    )
    sent = 0
    # Addresses that have failed go last, as they may be slow to fail again.
    for key in list(due.order_by("failures", "pk").values_list("pk", flat=True)):
        subscription = due.select_related("user").filter(pk=key).first()
        if subscription and not why_no_mail(subscription.user):
            try:
                sent += _send(subscription, latest)
            except _ServerAway:  # waiting for it once a reader would hold this process for hours
                break
    return sent


def _last_friday(day: date) -> date:
    return day - timedelta(days=(day.weekday() - _FRIDAY) % 7)


def _send(subscription: Subscription, latest: Settlement) -> bool:
    """Claimed first, and recorded after.

    If this process dies in between, nobody knows whether the mail left. The claim then stands, so it is
    not sent again, and the next digest covers its listings too.
    """
    row = Subscription.objects.filter(pk=subscription.pk)
    # Of two runs at once only one changes the row. The pause keeps a run for a later listing out meanwhile.
    as_read = row.filter(claimed_through=subscription.claimed_through, frequency=subscription.frequency)
    if not as_read.update(claimed_through=latest.day, not_before=timezone.now() + _LONGEST_SEND):
        return False
    try:
        if message := compose(subscription, latest):
            message.send()
    except Exception as error:  # whatever is wrong with one reader's digest, the others still get theirs
        logger.exception("The digest of user %s was not sent", subscription.pk)
        row.update(
            claimed_through=subscription.claimed_through,
            failures=subscription.failures + 1,
            not_before=timezone.now() + _pause_after(subscription.failures),
        )
        if is_server_away(error):
            raise _ServerAway from error
        return False
    row.update(covered_through=latest.day, failures=0, not_before=None)
    return message is not None


def _pause_after(earlier_failures: int) -> timedelta:
    """None at first, then 15 minutes, 45, and so on."""
    return min(timedelta(minutes=15) * int(2 ** min(earlier_failures, 10) - 1), _LONGEST_PAUSE)
