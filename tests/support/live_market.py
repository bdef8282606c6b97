"""A live site whose clock the tests move. Its week is the factories' MONDAY to FRIDAY, 3 to 7 March 2025."""

import uuid
from datetime import datetime, time

from django.utils import timezone

from market.amounts import to_price
from market.books import audit
from market.hours import why_closed
from market.settlements.settling import latest_settlement
from market.trades.orders import place_order
from market.words.vocabulary import find_word
from papers.models import Edition, Listing
from papers.schedule import NEW_YORK, next_weekday, previous_weekday
from tests.support.factories import publish


def at(day, clock):
    return datetime.combine(day, time.fromisoformat(clock), NEW_YORK)


def go_live():
    Edition.objects.update_or_create(pk=1, defaults={"live_since": timezone.now()})


def mark(day, state):
    Listing.objects.update_or_create(day=day, defaults={"state": state})


def closed_as():
    closure = why_closed(latest_settlement())
    return closure and closure.code


def weekdays_back_from(day, count):
    return [day, *weekdays_back_from(previous_weekday(day), count - 1)] if count else []


def weekdays_after(day, count):
    return [day := next_weekday(day) for _ in range(count)]


def listing(day, agents=2, **options):
    """Of ten papers. With two that use agent, its price stays at 200."""
    publish(day, ["An agent."] * agents + ["A torus."], of=10, **options)


def order(user, side, shares, limit, word="agent", key=None):
    terms = {"side": side, "shares": shares, "limit_price": to_price(limit), "key": key or uuid.uuid4().hex}
    return place_order(user=user, word=find_word(word), **terms)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def assert_clean_books():
    assert list(audit.differences()) == []
