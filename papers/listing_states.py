"""Moving listings between their states."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from papers.edition import Topic, expire_pages, lock_papers
from papers.models import Listing, Paper

UNDECIDED = (Listing.State.PARTIAL, Listing.State.INCOMPLETE)
_HAS_NEW_PAPERS = Exists(Paper.objects.countable().filter(day=OuterRef("day")))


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
        expire_pages(Topic.PAPERS)
    return completed


def await_listings(*, days: Collection[date]) -> None:
    """Mark days as being fetched, unless they are decided."""
    _move(days, to=Listing.State.INCOMPLETE, among=[Listing.State.PARTIAL])


def mark_absent(*, day: date) -> None:
    _move([day], to=Listing.State.ABSENT, among=UNDECIDED)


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
    _move(days, to=Listing.State.VOID, among=UNDECIDED)


def _move(days: Collection[date], *, to: str, among: Collection[str]) -> None:
    if not days:
        return
    with transaction.atomic():
        lock_papers()  # so that a day which another process is deciding is not moved back
        Listing.objects.bulk_create([Listing(day=day) for day in days], ignore_conflicts=True)
        if Listing.objects.filter(day__in=days, state__in=among).update(state=to):
            expire_pages(Topic.PAPERS)


def note_new_papers_changed(*, days: Collection[date]) -> None:
    listings = Listing.objects.filter(day__in=days)
    listings.update(revision=F("revision") + 1)
    # A complete listing is never empty, and its papers may all have turned out to belong to an earlier day.
    listings.filter(~_HAS_NEW_PAPERS, state=Listing.State.COMPLETE).update(state=Listing.State.PARTIAL)
