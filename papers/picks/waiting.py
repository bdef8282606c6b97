"""Why a reader who has given something to learn from has no picks."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max
from django.utils import timezone

from accounts.models import User
from papers.arxiv.progress import follower
from papers.edition import is_live
from papers.models import Listing
from papers.picks.models import Interest

OVERDUE = timedelta(minutes=30)  # for a look-up, as on a site that was live and now runs offline


@dataclass(frozen=True)
class Waiting:
    bare: int  # own entries of which only an id is known
    can_be_looked_up: bool  # a DOI cannot, nor an id that arXiv has denied
    is_being_looked_up: bool
    idle: list[str]  # the states of her interests, if none is active
    needs_a_listing: bool


def waiting_of(user: User) -> Waiting:
    bare = user.own_entries.filter(title="").aggregate(count=Count("id"), due=Max("look_up_at"))
    is_fresh = bare["due"] is not None and timezone.now() - bare["due"] < OVERDUE
    states = set(user.interests.values_list("state", flat=True))
    has_listing = Listing.objects.exclude(state=Listing.State.ABSENT).exists()
    taught = (user.interests, user.saved_papers, user.own_entries.exclude(title=""))
    return Waiting(
        bare=bare["count"],
        can_be_looked_up=bare["due"] is not None,
        is_being_looked_up=is_fresh and is_live() and not follower().problem,
        idle=[] if Interest.State.ACTIVE in states else sorted(states),
        needs_a_listing=not has_listing and any(rows.exists() for rows in taught),
    )
