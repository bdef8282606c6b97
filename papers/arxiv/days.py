"""Which listing days a live site waits for, and giving each its place in the calendar."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Min, QuerySet
from django.utils import timezone

from papers import schedule
from papers.edition import go_live, is_live
from papers.imports.storing import BATCH_SIZE, store_records
from papers.listing_states import await_listings, doubt_listings, revive_listing, void_listings
from papers.models import Listing
from papers.records import Kind, Record

REACH = timedelta(days=90)  # how far back a site catches up
HISTORY = 20  # listings that a new site fetches, to fill the market's window


def today() -> date:
    return schedule.new_york_date(timezone.now())


def latest_due() -> date:
    """The latest listing that arXiv's feeds and harvest should have by now."""
    return schedule.weekday_up_to(today())


def horizon() -> date:
    """The earliest day that is still within reach."""
    return today() - REACH


def is_complete(day: date) -> bool:
    return Listing.objects.filter(day=day, state=Listing.State.COMPLETE).exists()


def incomplete_listings() -> QuerySet[Listing]:
    return Listing.objects.filter(state=Listing.State.INCOMPLETE).order_by("day")


def incomplete_days() -> list[date]:
    return list(incomplete_listings().values_list("day", flat=True))


def account_for_every_weekday() -> None:
    """Since a live site's first listing, each undecided weekday is incomplete, or void if out of reach."""
    accounted = Listing.objects.exclude(state=Listing.State.PARTIAL)
    first = accounted.aggregate(day=Min("day"))["day"]
    if first is None or not is_live():
        return
    decided = set(accounted.exclude(state=Listing.State.INCOMPLETE).values_list("day", flat=True))
    open_days = [day for day in schedule.weekdays(first, today()) if day not in decided]
    earliest = horizon()
    await_listings(days=[day for day in open_days if day >= earliest])
    void_listings(days=[day for day in open_days if day < earliest])


def store_fetched(records: Sequence[Record], *, day: date | None = None) -> None:
    """Store what arXiv sent, for the listing of a day or for none."""
    if not records:
        return
    if day:
        await_listings(days=[day])
        if any(record.kind is Kind.NEW for record in records):
            revive_listing(day=day)
    if not is_live():
        doubt_listings(after=today())
        go_live()
        account_for_every_weekday()  # from here on, a site that had imported files has gaps to wait for
    for start in range(0, len(records), BATCH_SIZE):
        store_records(records[start : start + BATCH_SIZE])
