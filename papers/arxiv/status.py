"""How up to date the site is, for readers and for moderators."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from papers import schedule
from papers.arxiv import days
from papers.arxiv.models import FailedFetch
from papers.arxiv.progress import follower
from papers.edition import current_edition, is_live
from papers.models import Listing

RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Freshness:
    updated_at: datetime | None  # when papers last arrived
    activity: str  # what a running round is doing
    problem: str  # why arXiv could not be read
    next_round_at: datetime | None
    behind: int  # in listings
    history: int | None  # complete listings so far, while a first run is still gathering them
    history_wanted: int
    has_papers: bool
    is_weekend: bool
    is_absent_today: bool
    next_listing: date


def freshness() -> Freshness:
    edition, state, today = current_edition(), follower(), days.today()
    complete = Listing.objects.filter(state=Listing.State.COMPLETE).count() if state.activity else None
    todays = Listing.objects.filter(day=today).first()
    return Freshness(
        updated_at=edition.updated_at,
        activity=state.activity,
        problem=state.problem,
        next_round_at=state.next_round_at,
        behind=listings_behind(),
        history=complete if complete is not None and complete < days.HISTORY else None,
        history_wanted=days.HISTORY,
        has_papers=Listing.objects.exists(),
        is_weekend=edition.live_since is not None and not schedule.is_weekday(today),
        is_absent_today=todays is not None and todays.state == Listing.State.ABSENT,
        next_listing=schedule.next_weekday(today),
    )


def listings_behind() -> int:
    """Weekdays up to today that a live site has yet to decide. Some may turn out to have had no listing."""
    if not is_live():
        return 0
    latest = Listing.objects.exclude(state=Listing.State.PARTIAL).aggregate(day=Max("day"))["day"]
    unnoticed = schedule.weekdays(latest + timedelta(days=1), days.today()) if latest else []
    return days.incomplete_listings().count() + len(unnoticed)


def recent_failures() -> QuerySet[FailedFetch]:
    """Newest first."""
    return FailedFetch.objects.filter(at__gte=timezone.now() - RECENT).order_by("-at", "-id")
