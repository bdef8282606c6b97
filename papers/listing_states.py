"""Moving listings between their states."""

from collections.abc import Collection
from datetime import date, datetime, time

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from accounts.refusals import Refusal
from papers import schedule
from papers.arxiv.models import FailedFetch, Follower
from papers.edition import expire_pages, is_live, lock_papers
from papers.models import Listing, Paper

_UNDECIDED = (Listing.State.PARTIAL, Listing.State.INCOMPLETE)
_HAS_NEW_PAPERS = Exists(Paper.objects.countable().filter(day=OuterRef("day")))


class CannotVoid(Refusal):
    code = "cannot_void"


@transaction.atomic
def complete_listings(*, days: Collection[date]) -> list[date]:
    """Mark days complete, and return those that were not before. Empty and void days stay as they are."""
    lock_papers()
    ready = Listing.objects.filter(_HAS_NEW_PAPERS, day__in=days).exclude(
        state__in=[Listing.State.COMPLETE, Listing.State.VOID]
    )
    completed = list(ready.order_by("day").values_list("day", flat=True))
    if completed:
        ready.update(state=Listing.State.COMPLETE)
        expire_pages()
    return completed


def await_listings(*, days: Collection[date]) -> None:
    """Mark days as being fetched, unless they are decided."""
    _move(days, to=Listing.State.INCOMPLETE, among=[Listing.State.PARTIAL])


def mark_absent(*, day: date) -> None:
    _move([day], to=Listing.State.ABSENT, among=_UNDECIDED)


def revive_listing(*, day: date) -> None:
    """For a day that was thought to have no listing, and whose new papers are coming after all."""
    _move([day], to=Listing.State.INCOMPLETE, among=[Listing.State.ABSENT])


def doubt_listings(*, after: date) -> None:
    """For days that files called complete before arXiv could have listed them."""
    early = Listing.objects.filter(day__gt=after).values_list("day", flat=True)
    _move(list(early), to=Listing.State.PARTIAL, among=[Listing.State.COMPLETE])


def reopen_listing(*, day: date) -> None:
    """For a day that was thought complete on evidence that has proved false."""
    _move([day], to=Listing.State.INCOMPLETE, among=[Listing.State.COMPLETE])


def void_listings(*, days: Collection[date]) -> None:
    """Give up on days, unless they are decided."""
    _move(days, to=Listing.State.VOID, among=_UNDECIDED)


@transaction.atomic
def void_listing(*, day: date) -> None:
    """A moderator gives up on a listing that cannot be had. Its papers stay to be read; it never settles."""
    lock_papers()  # a round must not complete it between the check and the change
    state = Listing.objects.filter(day=day).values_list("state", flat=True).first()
    if state is not None and state not in _UNDECIDED:
        raise CannotVoid(f"The listing of {day} is already {state}, so nothing is waiting for it.")
    if not is_live():
        raise CannotVoid("This site does not follow arXiv, so it waits for no listing.")
    if not schedule.is_weekday(day):
        raise CannotVoid(f"{day} is a {day:%A}, and arXiv has no listing at weekends.")
    if day > timezone.localdate():
        raise CannotVoid(f"The listing of {day} is not due yet.")
    if state is None and not Listing.objects.filter(day__lt=day).exists():
        raise CannotVoid(f"{day} is before this site’s first listing.")
    # Without this one the market opens, at prices that readers of arXiv know to be out of date.
    if day == schedule.weekday_up_to(timezone.localdate()) and not _has_fetching_failed(since=day):
        raise CannotVoid(f"Fetching the listing of {day} has not failed, so it may still come. Retry first.")
    void_listings(days=[day])


def _has_fetching_failed(*, since: date) -> bool:
    midnight = datetime.combine(since, time.min, schedule.NEW_YORK)
    return (
        FailedFetch.objects.filter(at__gte=midnight).exists()
        or Follower.objects.filter(unfinished_rounds__gt=0).exists()
    )


def _move(days: Collection[date], *, to: str, among: Collection[str]) -> None:
    if not days:
        return
    with transaction.atomic():
        lock_papers()  # so that a day which another process is deciding is not moved back
        Listing.objects.bulk_create([Listing(day=day) for day in days], ignore_conflicts=True)
        if Listing.objects.filter(day__in=days, state__in=among).update(state=to):
            expire_pages()


def note_new_papers_changed(*, days: Collection[date]) -> None:
    listings = Listing.objects.filter(day__in=days)
    listings.update(revision=F("revision") + 1)
    # A complete listing is never empty, and its papers may all have turned out to belong to an earlier day.
    listings.filter(~_HAS_NEW_PAPERS, state=Listing.State.COMPLETE).update(state=Listing.State.PARTIAL)
