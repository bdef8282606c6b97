"""More and Less like this."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import User
from papers.library.revisions import raise_revision
from papers.models import Paper
from papers.picks.models import Rating
from peerrev.core import sql
from peerrev.core.refusals import Refusal

MOST_RATINGS = 20_000


class InvalidRating(Refusal):
    code = "invalid_rating"
    status = 400


@transaction.atomic
def rate(*, user: User, paper: Paper, rating: int) -> Rating:
    """Safe to repeat. Past the limit, her oldest rating is forgotten."""
    if rating not in Rating.Value.values:
        raise InvalidRating("A rating is 1, for more like this, or -1, for less.")
    raise_revision(user.pk)
    hers = Rating.objects.filter(user=user)
    hers.filter(paper=paper).exclude(value=rating).delete()
    rated, is_new = Rating.objects.get_or_create(user=user, paper=paper, defaults={"value": rating})
    if is_new and hers.count() > MOST_RATINGS:
        hers.earliest("rated_at").delete()
    return rated


@transaction.atomic
def unrate(*, user: User, paper: Paper) -> None:
    """Safe to repeat."""
    raise_revision(user.pk)
    Rating.objects.filter(user=user, paper=paper).delete()


def take_back_less(*, user: User, paper: Paper, **_: object) -> None:
    """When she saves a paper, which counts as More. Saving has raised her library's revision."""
    Rating.objects.filter(user=user, paper=paper, value=Rating.Value.LESS).delete()


def ratings_of(user: User, keys: Collection[int]) -> dict[int, int]:
    query = f"SELECT paper_id, value FROM picks_rating WHERE user_id = %s AND paper_id IN {sql.marks(keys)}"
    return dict(sql.rows(query, user.pk, *keys)) if keys else {}
