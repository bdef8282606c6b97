"""Opening the market, and a moderator's closing of it."""

from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef

from market.announcements import first_awaited, last_public_day
from market.books.locks import lock_all_words
from market.hours import why_closed
from market.models import Halt, Opening, Settlement
from market.refusals import InvalidReason, NothingToChange
from market.settlements.settling import days_to_replay, latest_settlement, settle_listings, unsettled_listings
from market.trades.filling import try_standing_orders
from papers import schedule
from papers.edition import current_edition
from papers.models import Listing

LONGEST_REASON = 200


def settle_and_open() -> list[Settlement]:
    """What follows every import and every fetch. With nothing to do, it only reads, and takes no lock."""
    if _mistaken_holiday():
        _close_for_late_listing()
    settled = settle_listings()
    if _due_opening():
        _open()
    return settled


@transaction.atomic
def close_market(*, reason: str) -> None:
    """Stop trading until `lift_close`. Listings still settle. Closing again replaces the reason."""
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= LONGEST_REASON or not reason.isprintable():
        raise InvalidReason(f"Give players a reason, in plain text of up to {LONGEST_REASON} characters.")
    lock_all_words()  # no trade that saw an open market may commit after this returns
    Halt.objects.update_or_create(pk=1, defaults={"reason": reason, "is_lifted": False})


def lift_close() -> None:
    """The market then opens, unless it is waiting for a listing too."""
    if not Halt.objects.filter(is_lifted=False).update(is_lifted=True):
        raise NothingToChange("No moderator has closed the market.")
    settle_and_open()


def _mistaken_holiday() -> date | None:
    """A day that the market opened without, whose papers are now coming in time to settle."""
    latest = latest_settlement()
    if latest is None:
        return None
    opened_over = Exists(Opening.objects.filter(day__gte=OuterRef("day")))
    late = Listing.objects.filter(opened_over, state=Listing.State.INCOMPLETE, day__gt=latest.day)
    return late.order_by("day").values_list("day", flat=True).first()


@transaction.atomic
def _close_for_late_listing() -> None:
    lock_all_words()  # no trade that saw an open market may commit after this, nor the day settle meanwhile
    if day := _mistaken_holiday():
        Opening.objects.filter(day__gte=day).update(day=schedule.previous_weekday(day))


@transaction.atomic
def _open() -> None:
    words = lock_all_words()  # two openers must not both try the orders, nor a trade get ahead of them
    if opening := _due_opening():
        opening.save()
        Halt.objects.all().delete()
        try_standing_orders(words=words, latest=opening.settlement)


def _due_opening() -> Opening | None:
    """Unsaved, if the market is closed and has nothing left to wait for."""
    latest = latest_settlement()
    closure = why_closed(latest)
    if latest is None or closure is None or closure.code != "settling":
        return None
    live_since = current_edition().live_since
    day = last_public_day() if live_since else latest.day
    if live_since and first_awaited(latest=latest, live_since=live_since, through=day):
        return None
    # Asked last, so that a listing completed meanwhile cannot pass as both arrived and settled.
    if unsettled_listings(latest).exists() or days_to_replay(latest):
        return None
    return Opening(day=day, settlement=latest, is_live=live_since is not None)
