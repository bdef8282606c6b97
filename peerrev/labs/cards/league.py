"""A lab's league: the returns and call records of those members who have chosen to be in it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from market.calls.records import Record, records_of
from market.players.privacy import is_public
from market.players.rankings import Period, returns_of
from market.settlements.settling import latest_settlement
from peerrev.labs.access import locked
from peerrev.labs.models import Lab, Membership

PERIODS = (Period.WEEK, Period.SEASON)


@dataclass(frozen=True)
class Row:
    rank: int | None  # members who are level share one; none without a return
    user: User
    percent: Decimal | None  # none until a listing has settled since she began to play
    record: Record


@dataclass(frozen=True)
class League:
    period: Period
    first_day: date | None  # both none until a listing has settled
    last_day: date | None
    rows: list[Row]


def league_of(lab: Lab, period: Period = Period.WEEK) -> League:
    """For the week or the quarter that holds the latest settled listing, as on the site's leaderboard.

    Someone whom a moderator has taken out of the rankings is not in it.
    """
    latest = latest_settlement()
    first_day = period.first_day(latest.day) if latest else None
    joined = User.objects.filter(pk__in=_willing(lab).values("user"), is_active=True)
    users = joined.exclude(player__is_excluded=True).in_bulk()
    returns, records = returns_of(users, period), records_of(list(users), since=first_day)
    ranks: dict[Decimal | None, int] = {}
    for place, percent in enumerate(sorted(returns.values(), reverse=True), 1):
        ranks.setdefault(percent, place)
    rows = [Row(ranks.get(returns.get(pk)), user, returns.get(pk), records[pk]) for pk, user in users.items()]
    rows.sort(key=lambda row: (row.rank is None, row.rank, row.record.chance, row.user.username.lower()))
    return League(period, first_day, latest.day if latest else None, rows)


@transaction.atomic
def set_in_league(*, member: Membership, is_in: bool) -> Membership:
    """Only she can say so, and for one lab at a time."""
    member = locked(member)
    member.is_in_league, member.joined_league_in_private = is_in, is_in and not is_public(member.user)
    member.save(update_fields=["is_in_league", "joined_league_in_private"])
    return member


def is_in_league(member: Membership) -> bool:
    return _willing(member.lab).filter(pk=member.pk).exists()


def _willing(lab: Lab) -> QuerySet[Membership]:
    """Someone who goes private means to be ranked nowhere, so what she said before does not count."""
    return lab.memberships.filter(is_in_league=True).exclude(
        joined_league_in_private=False, user__player__is_public=False
    )
