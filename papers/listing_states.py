"""Moving listings between their states."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from papers.edition import expire_pages, lock_papers
from papers.models import Listing, Paper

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
        expire_pages()
    return completed


def note_new_papers_changed(*, days: Collection[date]) -> None:
    listings = Listing.objects.filter(day__in=days)
    listings.update(revision=F("revision") + 1)
    # A complete listing is never empty, and its papers may all have turned out to belong to an earlier day.
    listings.filter(~_HAS_NEW_PAPERS, state=Listing.State.COMPLETE).update(state=Listing.State.PARTIAL)
