"""One reader's digest as a message."""

from datetime import date, timedelta
from email.utils import parseaddr
from hashlib import sha256

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from market.calls.results import results_between
from market.models import Settlement
from papers.display.day_names import day_name
from papers.reading.watches import watches_of
from peerrev.digest.models import Subscription
from peerrev.digest.statement import statement_for
from peerrev.home.mornings import Morning, Mornings

# Gmail cuts a message off at about 100 kB, and the way to unsubscribe is at the end.
MOST_TITLES = 150
MOST_WITH_ABSTRACTS = 60


def compose(subscription: Subscription, latest: Settlement) -> EmailMultiAlternatives | None:
    """Covers every listing since the last digest. None if there is nothing to say."""
    user, after = subscription.user, subscription.covered_through
    days = _days(user, after + timedelta(days=1), latest.day)
    statement = statement_for(user, after=after, through=latest)
    calls = results_between(user, after=after, through=latest.day)
    if not days and not calls and not (statement and statement.gain.parts):
        return None
    picks = sum(len(day.picks) for day in days)
    count = picks + sum(day.count for day in days)
    first = Settlement.objects.filter(day__gt=after).earliest("day").day
    period = day_name(latest.day) if first == latest.day else f"{day_name(first)} to {day_name(latest.day)}"
    headline = f"{count:,} paper{pluralize(count)} for you" if count else "Your portfolio"
    if picks:
        more = f" and {count - picks:,} more paper{pluralize(count - picks)}" if count > picks else ""
        headline = f"{picks} pick{pluralize(picks)}{more} for you"
    leave = settings.PUBLIC_URL + reverse("digest-unsubscribe", args=[subscription.token])
    context = {
        "site": settings.PUBLIC_URL,
        "headline": headline,
        "period": period,
        "days": days,
        "with_abstracts": count <= MOST_WITH_ABSTRACTS,
        "watches_nothing": not days and not watches_of(user),
        "statement": statement,
        "calls": calls,
        "frequency": subscription.frequency,
        "leave": leave,
        "is_sample": settings.SAMPLE,
    }
    message = EmailMultiAlternatives(
        subject=f"Peer Revenue: {headline}, {period}",
        body=render_to_string("digest/message.txt", context),
        to=[user.email],
        headers={
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            "Message-ID": _message_id(subscription, latest.day),
        },
    )
    message.attach_alternative(render_to_string("digest/message.html", context), "text/html")
    return message


def _days(user: User, first: date, last: date) -> list[Morning]:
    """When there are too many papers to name, the largest groups are cut, so a rare author is never lost."""
    mornings = Mornings(user, first, last)
    sizes, room = mornings.group_sizes(), max(MOST_TITLES - sum(map(len, mornings.picks.values())), 0)
    fitting = (n for n in range(room + 1) if sum(min(size, n) for size in sizes) <= room)
    return [day for day in mornings.load(per_group=max(fitting)) if day.groups or day.picks]


def _message_id(subscription: Subscription, day: date) -> str:
    """The same at each try, so a mailbox can drop the copy if a server took a message and then timed out."""
    reader = sha256(subscription.token.encode()).hexdigest()[:20]
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<digest.{day}.{reader}@{domain}>"
