"""A moderator's giving up on a listing that cannot be had."""

from datetime import date, datetime, time

from django.db import transaction

from papers import schedule
from papers.arxiv import days
from papers.arxiv.models import FailedFetch, Follower
from papers.edition import is_live, lock_papers
from papers.listing_states import UNDECIDED, void_listings
from papers.models import Listing
from peerrev.core.refusals import Refusal


class CannotVoid(Refusal):
    code = "cannot_void"


@transaction.atomic
def void_listing(*, day: date) -> None:
    """Its papers stay to be read, and it never settles."""
    lock_papers()  # a round must not complete it between the check and the change
    state = Listing.objects.filter(day=day).values_list("state", flat=True).first()
    if state is not None and state not in UNDECIDED:
        raise CannotVoid(f"The listing of {day} is already {state}, so nothing is waiting for it.")
    if not is_live():
        raise CannotVoid("This site does not follow arXiv, so it waits for no listing.")
    if not schedule.is_weekday(day):
        raise CannotVoid(f"{day} is a {day:%A}, and arXiv has no listing at weekends.")
    if day > days.today():
        raise CannotVoid(f"The listing of {day} is not due yet.")
    if state is None and not Listing.objects.filter(day__lt=day).exists():
        raise CannotVoid(f"{day} is before this site’s first listing.")
    # Without this one the market opens, at prices that readers of arXiv know to be out of date.
    if day == days.latest_due() and not _has_fetching_failed(since=day):
        raise CannotVoid(f"Fetching the listing of {day} has not failed, so it may still come. Retry first.")
    void_listings(days=[day])


def _has_fetching_failed(*, since: date) -> bool:
    midnight = datetime.combine(since, time.min, schedule.NEW_YORK)
    return (
        FailedFetch.objects.filter(at__gte=midnight).exists()
        or Follower.objects.filter(unfinished_rounds__gt=0).exists()
    )
