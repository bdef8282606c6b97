"""Whether the market is open. It follows from the clock and the listings, so no job has to close it."""

from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone

from market.announcements import closes_at, first_awaited, last_closed_for, last_public_day
from market.constants import USUALLY_OPENS, WINDOW
from market.models import Halt, Opening, Settlement
from market.settlements.settling import is_a_listing_pending
from papers import schedule
from papers.display.day_names import day_name
from papers.edition import is_live
from papers.models import Edition


@dataclass(frozen=True)
class Closure:
    code: str  # halted, not_started, overnight, overdue or settling
    reason: str  # for players: why, and when it should open
    opens_at: datetime | None = None  # an estimate, where there is one


_SETTLING = Closure("settling", "The market is closed while a listing settles. It opens again in a moment.")


def why_closed(latest: Settlement | None) -> Closure | None:
    """Takes the latest settlement. To rely on the answer, hold a word's lock since before reading that."""
    halt = Halt.objects.first()
    if halt and not halt.is_lifted:
        return Closure(
            "halted", f"A moderator has closed the market, and will open it again. The reason: {halt.reason}"
        )
    opening = Opening.objects.last()
    edition = Edition.objects.first()
    if edition and (live_since := edition.live_since):
        through = last_public_day()
        if not (opening and opening.is_live and opening.day >= through):
            awaited = first_awaited(latest=latest, live_since=live_since, through=through)
            return _waiting_for(awaited, has_opened=opening is not None) if awaited else _SETTLING
    if latest is None:
        return Closure("not_started", "The market opens once its first listing of papers has settled.")
    if halt or opening is None or opening.settlement_id != latest.id or is_a_listing_pending(latest):
        return _SETTLING
    return None


def next_closing() -> datetime | None:
    """Only a live site closes by the clock."""
    return closes_at(schedule.next_weekday(last_closed_for(timezone.now()))) if is_live() else None


def _waiting_for(day: date, *, has_opened: bool) -> Closure:
    opens_at = datetime.combine(day, USUALLY_OPENS, schedule.NEW_YORK)
    if timezone.now() < opens_at:
        return Closure(
            "overnight",
            f"The market is closed while arXiv publishes the listing of {day_name(day)}. "
            f"It should open at about {USUALLY_OPENS:%H:%M} New York time.",
            opens_at,
        )
    if not has_opened:
        return Closure("not_started", f"The market opens once arXiv’s latest {WINDOW} listings have arrived.")
    return Closure(
        "overdue",
        f"The market is closed because arXiv’s listing of {day_name(day)} has not arrived in full. "
        "It opens as soon as that has settled.",
    )
