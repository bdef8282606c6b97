"""Which listings arXiv has made public, and which of them a live site is still waiting for."""

from datetime import date, datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from market.books.ledger import has_play_begun
from market.constants import CLOSES_EARLY_BY, WINDOW
from market.models import Opening, Settlement
from papers import schedule
from papers.models import Listing

_DECIDED = (Listing.State.COMPLETE, Listing.State.ABSENT, Listing.State.VOID)


def closes_at(day: date) -> datetime:
    """When the market closes for the listing of a day."""
    return schedule.announced_at(day) - CLOSES_EARLY_BY


def last_closed_for(moment: datetime) -> date:
    """The latest listing day whose closing time has come."""
    coming = schedule.next_weekday(schedule.new_york_date(moment))
    return coming if moment >= closes_at(coming) else schedule.previous_weekday(coming)


def last_public_day() -> date:
    """By the clock, unless papers have come for a later day, as they would if our clock were slow."""
    by_clock = last_closed_for(timezone.now())
    arrived = Listing.objects.filter(
        day__gt=by_clock, state__in=[Listing.State.INCOMPLETE, Listing.State.COMPLETE]
    )
    return arrived.aggregate(day=Max("day"))["day"] or by_clock


def first_awaited(*, latest: Settlement | None, live_since: datetime, through: date) -> date | None:
    """The first weekday that must be complete, void or known not to exist before the market can open."""
    day = schedule.next_weekday(_accounted_for(latest, live_since, through))
    decided = set(Listing.objects.filter(day__gte=day, state__in=_DECIDED).values_list("day", flat=True))
    while day in decided:
        day = schedule.next_weekday(day)
    return day if day <= through else None


def _accounted_for(latest: Settlement | None, live_since: datetime, through: date) -> date:
    """The day up to which nothing is waited for."""
    opened = Opening.objects.filter(is_live=True).order_by("-id").values_list("day", flat=True).first()
    if latest is None or not has_play_begun():  # what has settled can still be replayed
        return opened or _before_window(through)
    # The settled day is looked at too: a file may have settled it before arXiv had announced it.
    before_latest = schedule.previous_weekday(latest.day)
    if opened:
        return max(opened, before_latest)
    # It traded on imported files before it went live. Of the days between, it waits for those that a
    # new site fetches too, and for any older ones that are being fetched. The rest may never come.
    start = _before_window(last_closed_for(live_since))
    fetching = Listing.objects.filter(state=Listing.State.INCOMPLETE, day__range=(latest.day, start))
    if oldest := fetching.aggregate(day=Min("day"))["day"]:
        start = oldest - timedelta(days=1)
    return max(start, before_latest)


def _before_window(day: date) -> date:
    """The weekday before the window of listings that ends on a day."""
    absent = set(Listing.objects.filter(state=Listing.State.ABSENT).values_list("day", flat=True))
    listings = 0
    while listings < WINDOW:
        listings += day not in absent
        day = schedule.previous_weekday(day)
    return day
