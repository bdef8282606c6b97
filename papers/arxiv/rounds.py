"""A round of catching up with arXiv: the feeds, the harvest, then history. And when the next one is due."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from time import sleep

from django.conf import settings
from django.utils import timezone

from papers import schedule
from papers.arxiv import days, feeds, harvest, limiter
from papers.arxiv.client import Client
from papers.arxiv.errors import FetchFailed, Forbidden
from papers.arxiv.models import FailedFetch, FeedRead, Follower, Sighting
from papers.arxiv.progress import Progress, follower, show
from papers.arxiv.run_lock import run_lock
from papers.models import Listing
from peerrev.core.refusals import Refusal

NIGHTLY = time(0, 5)  # in New York, where the feeds turn over at midnight
FIRST_RETRY, SLOWEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
RECHECK_ABSENT = timedelta(hours=1)  # an announcement that is merely late looks like a holiday
KEPT = days.REACH + 2 * harvest.LEAD_IN  # the age at which a round's own records are deleted


class NeverFetches(Refusal):
    code = "never_fetches"


@dataclass
class Round:
    feeds_problem: str = ""
    harvest_problem: str = ""
    is_forbidden: bool = False
    incomplete: list[date] = field(default_factory=list)

    @property
    def problem(self) -> str:
        """Why the site is not up to date. Feeds that fail do not count once the harvest has stood in."""
        if self.is_forbidden or self.harvest_problem:
            return self.harvest_problem or self.feeds_problem
        return self.feeds_problem if self.incomplete or not Listing.objects.exists() else ""


def run_round_if_due() -> Round | None:
    """For the schedule to call often. It passes if nothing is due, or another round is running."""
    if settings.SAMPLE or not _is_due():
        return None
    with run_lock() as is_ours:
        return _run(Progress(), is_manual=False) if is_ours and _is_due() else None


def run_round(*, say: Callable[[str], None]) -> Round:
    """Run one now, or as soon as the one that is running has finished."""
    _refuse_in_sample()
    has_said = False
    while True:
        with run_lock() as is_ours:
            if is_ours:
                return _run(Progress(say), is_manual=True)
        if not has_said:
            say("Another process is fetching from arXiv. Waiting for it to finish.")
            has_said = True
        sleep(0.5)


def request_round() -> None:
    """Returns at once. The schedule starts a round within seconds, wherever it runs."""
    _refuse_in_sample()
    Follower.objects.update_or_create(pk=1, defaults={"is_round_requested": True})


def is_arxiv_free(*, for_the_next: timedelta) -> bool:
    """Whether work that can wait may ask now. Rounds come first, and so does any pause."""
    now, state = timezone.now(), follower()
    is_round_near = state.is_round_requested or (state.next_round_at or now) < now + for_the_next
    return not (settings.SAMPLE or is_round_near or state.problem or (limiter.paused_until() or now) > now)


def note_restart(*, will_fetch: bool) -> None:
    """Forget what a killed round was doing, and try again at once if the last one failed."""
    with run_lock() as is_ours:
        if is_ours and follower().activity:
            show(activity="")
    if will_fetch and follower().problem:
        request_round()


def _refuse_in_sample() -> None:
    if settings.SAMPLE:
        raise NeverFetches("The sample edition never contacts arXiv.")


def _is_due() -> bool:
    state = follower()
    return state.is_round_requested or state.next_round_at is None or state.next_round_at <= timezone.now()


def _run(progress: Progress, *, is_manual: bool) -> Round:
    began = timezone.now()
    is_manual = is_manual or follower().is_round_requested
    if is_manual:
        limiter.forget_forbidden()
    # Left due, so that if this process is killed the schedule carries on.
    Follower.objects.update_or_create(pk=1, defaults={"is_round_requested": False, "next_round_at": began})
    result, is_finished = Round(), False
    try:
        days.account_for_every_weekday()
        with closing(Client(progress)) as client:
            _fetch(client, result, is_manual=is_manual)
        days.account_for_every_weekday()
        result.incomplete = days.incomplete_days()
        _forget_old_records()
        show(problem=result.problem)
        is_finished = not (result.problem or result.incomplete or _has_feeds_to_retry())
    finally:
        show(activity="")
        _plan_next_round(began, is_finished=is_finished)
    return result


def _fetch(client: Client, result: Round, *, is_manual: bool) -> None:
    try:
        feeds.read_feeds(client)
    except FetchFailed as failure:
        result.feeds_problem, result.is_forbidden = str(failure), isinstance(failure, Forbidden)
    if not result.is_forbidden and (is_manual or harvest.is_harvest_due()):
        try:
            # The schedule is back within minutes. Someone who asks a healthy arXiv should need one round.
            harvest.catch_up(client, wants_agreement=not is_manual or bool(result.feeds_problem))
        except FetchFailed as failure:
            result.harvest_problem, result.is_forbidden = str(failure), isinstance(failure, Forbidden)
    # Last, so that the harvest has had its chance to add to a listing before it settles.
    days.account_for_every_weekday()
    feeds.complete_days_read_in_full()


def _has_feeds_to_retry() -> bool:
    """They are worth having after the harvest too, for their exact cross-lists and replacements."""
    today = days.today()
    return days.is_complete(today) and bool(feeds.feeds_to_read(today))


def _plan_next_round(began: datetime, *, is_finished: bool) -> None:
    now = timezone.now()
    unfinished = 0 if is_finished else follower().unfinished_rounds + 1
    due = datetime.combine(schedule.new_york_date(began) + timedelta(days=1), NIGHTLY, schedule.NEW_YORK)
    if unfinished:
        due = min(due, now + min(SLOWEST_RETRY, FIRST_RETRY * 2 ** min(unfinished - 1, 10)))
    elif not days.is_complete(days.latest_due()):
        due = min(due, now + RECHECK_ABSENT)
    Follower.objects.update(
        next_round_at=max(due, limiter.paused_until() or due), unfinished_rounds=unfinished
    )


def _forget_old_records() -> None:
    Sighting.objects.filter(datestamp__lt=days.today() - KEPT).delete()
    FeedRead.objects.filter(day__lt=days.today() - KEPT).delete()
    FailedFetch.objects.filter(at__lt=timezone.now() - KEPT).delete()
