"""The results that a player has yet to hear of, on the site and in her digest."""

from datetime import date

from django.db.models import Q

from accounts.models import User
from market.calls.progress import Progress, progress_of
from market.models import Call, Player
from market.settlements.settling import latest_settlement

MOST_RESULTS = 20
DECIDED = (Call.State.WON, Call.State.LOST, Call.State.TIED)


def results_between(user: User, *, after: date, through: date) -> list[Progress]:
    """The newest first. A call is voided between listings, so it is told of with the next one."""
    decided = Q(state__in=DECIDED, ended_in__day__gt=after, ended_in__day__lte=through)
    voided = Q(state=Call.State.VOID, ended_in__day__gte=after, ended_in__day__lt=through)
    calls = Call.objects.filter(decided | voided, player=user.pk).select_related("phrase", "ended_in")
    return progress_of(calls.order_by("-ended_in", "-id")[:MOST_RESULTS])


def results_since_visit(user: User) -> list[Progress]:
    """Over the same listings as the portfolio's other news. This records no visit."""
    player, latest = Player.objects.filter(pk=user.pk).first(), latest_settlement()
    if player is None or latest is None:
        return []
    seen = player.seen_before_day if player.seen_day == latest.day else player.seen_day
    return results_between(user, after=seen or date.min, through=latest.day)
