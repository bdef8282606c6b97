"""Which posts are due. Each has a day, and is queued once for it."""

import logging
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from market.settlements.settling import latest_settlement
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.chat.models import Post, Webhook
from peerrev.labs.meetings import local_day
from peerrev.labs.models import Lab
from peerrev.labs.sharing.announcing import is_same_meeting, meeting_to_announce

logger = logging.getLogger(__name__)

Kind = Post.Kind

WAKING_HOURS = range(8, 20)  # by the lab's clock, for picks and the league
TEST_LASTS = timedelta(minutes=1)  # as its owner is waiting to hear
REMEMBERED_FOR = timedelta(days=14)
_FRIDAY = 4


def queue_due_posts() -> None:
    """Safe to repeat, or to run twice at once."""
    now, listing = timezone.now(), _latest_listing()
    for webhook in Webhook.objects.select_related("lab"):
        is_awake = now.astimezone(ZoneInfo(webhook.lab.time_zone)).hour in WAKING_HOURS
        try:
            for kind, day in _due(webhook, now, listing).items():
                if not webhook.is_paused and (is_awake or kind == Kind.AGENDA):
                    _queue(webhook.lab, kind, day)
        except Exception:  # whatever is wrong with one lab, the others still get their posts
            logger.exception("The posts of %s were not queued", webhook.lab)
    old = Post.objects.filter(created_at__lt=now - REMEMBERED_FOR)
    if old.exists():  # so that an idle run takes no write lock
        old.delete()


def pass_over_due_posts() -> None:
    """After a restore, as they may have been sent since the backup was made."""
    for webhook in Webhook.objects.select_related("lab"):
        for kind, day in _due(webhook, timezone.now(), _latest_listing()).items():
            Post.objects.create(lab=webhook.lab, kind=kind, day=day, state=Post.State.OVER)


def is_still_due(post: Post, webhook: Webhook, now: datetime) -> bool:
    if post.kind == Kind.TEST:
        return now - post.created_at < TEST_LASTS
    return not webhook.is_paused and _due(webhook, now, _latest_listing()).get(post.kind) == post.day


def _due(webhook: Webhook, now: datetime, listing: date | None) -> dict[str, date]:
    lab, due = webhook.lab, dict[str, date]()
    if meeting := meeting_to_announce(lab, now):
        due[Kind.AGENDA] = local_day(lab, meeting)
    if listing is None:
        return due
    today = local_day(lab, now)
    if webhook.posts_picks and today - listing <= timedelta(days=1):
        due[Kind.PICKS] = listing
    # In a week whose Friday has no listing, it is due on Saturday.
    is_week_over = listing.weekday() == _FRIDAY or today.weekday() > _FRIDAY
    if webhook.posts_league and is_week_over and _monday_of(listing) == _monday_of(today):
        due[Kind.LEAGUE] = _monday_of(listing)
    return due


def _queue(lab: Lab, kind: str, day: date) -> None:
    earlier = Post.objects.filter(lab=lab, kind=kind).values_list("day", flat=True)
    if any(is_same_meeting(day, each) if kind == Kind.AGENDA else day == each for each in earlier if each):
        return
    if kind == Kind.PICKS:
        LabPicks(lab).top()  # they are stored, so the job that sends has nothing slow to do
    Post.objects.get_or_create(lab=lab, kind=kind, day=day)


def _latest_listing() -> date | None:
    """Only a complete listing settles."""
    settlement = latest_settlement()
    return settlement.day if settlement else None


def _monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
