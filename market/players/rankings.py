"""Ranking players by their return on worth, as it was recorded at the latest settlement."""

import threading
from array import array
from bisect import bisect_left
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import compress

from django.db import connection, models
from django.db.models import Q, Sum

from accounts.models import User
from market.constants import GRANT
from market.models import Player, Settlement, Worth
from market.players.privacy import public_players
from market.settlements.settling import latest_settlement
from papers.caching import remember
from papers.edition import Topic

# Bulk work, over every player. The return is in hundredths of a per cent, as it is shown,
# so that players who look level are level.
_ORDER = """
    SELECT player_id, CAST(ROUND(
        (base - worth) * 10000.0 / CASE WHEN base > %(grant)s THEN base ELSE %(grant)s END
    ) AS BIGINT) AS loss
    FROM (
        SELECT latest.player_id, latest.worth, COALESCE(earlier.worth, %(grant)s) AS base
        FROM market_worth latest
        LEFT JOIN market_worth earlier
            ON earlier.player_id = latest.player_id AND earlier.settlement_id = %(base)s
        WHERE latest.settlement_id = %(latest)s
    ) AS ranked
    ORDER BY loss, player_id
"""
_sorting = threading.Lock()


class Period(models.TextChoices):
    WEEK = "week", "This week"
    SEASON = "season", "This season"
    ALL = "all", "All time"

    def first_day(self, latest: date) -> date:
        """Of the week or quarter that holds the latest listing, so that a weekend empties no table."""
        if self is Period.WEEK:
            return latest - timedelta(days=latest.weekday())
        if self is Period.SEASON:
            return date(latest.year, latest.month - (latest.month - 1) % 3, 1)
        return date.min

    def base(self, latest: date) -> Settlement | None:
        """The settlement that returns are counted from: the last before the period."""
        return Settlement.objects.filter(day__lt=self.first_day(latest)).order_by("-day").first()


@dataclass(frozen=True)
class Standing:
    rank: int  # players who are level share one
    position: int  # from 0; no two share one
    user: User
    worth: int
    percent: Decimal


@dataclass(frozen=True)
class Ranking:
    """Ids and returns alone, 16 bytes a player, from which any page or rank is one small query."""

    period: Period
    latest: Settlement | None
    players: Sequence[int] = ()  # the best first
    losses: Sequence[int] = ()  # returns, negated so that they rise

    @property
    def first_day(self) -> date | None:
        return self.period.first_day(self.latest.day) if self.latest and self.period != Period.ALL else None

    def standings(self, positions: Sequence[int]) -> list[Standing]:
        ids = {self.players[position]: position for position in positions}
        # Asked again, so that nobody is named from a ranking made before they left it.
        listed = public_players().filter(pk__in=ids, is_excluded=False)
        worths = Worth.objects.filter(settlement=self.latest, player__in=listed).select_related(
            "player__user"
        )
        found = [self._standing(ids[row.player_id], row) for row in worths]
        return sorted(found, key=lambda standing: standing.position)

    def standing_of(self, user: User) -> Standing | None:
        try:
            position = self.players.index(user.pk)
        except ValueError:
            return None
        return next(iter(self.standings([position])), None)

    def _standing(self, position: int, row: Worth) -> Standing:
        loss = self.losses[position]
        rank = bisect_left(self.losses, loss) + 1
        return Standing(rank, position, row.player.user, row.worth, Decimal(-loss) / 100)


def ranking_for(period: Period) -> Ranking:
    return remember(
        ("ranking", period), lambda: _rank(period), weight=100, depends_on=[Topic.MARKET, Topic.PLAYERS]
    )


def standings_of(user: User) -> list[tuple[Ranking, Standing]]:
    """In each period, or in none for a player who is not ranked."""
    rankings = [ranking_for(period) for period in Period]
    return [(ranking, standing) for ranking in rankings if (standing := ranking.standing_of(user))]


def returns_of(user_ids: Collection[int], period: Period) -> dict[int, Decimal]:
    """In per cent, of those who have one. Private players too, so the caller needs their consent."""
    latest, wanted = latest_settlement(), set(user_ids)
    everyone = zip(*_everyone(period, latest), strict=True) if latest else ()
    return {player: Decimal(-loss) / 100 for player, loss in everyone if player in wanted}


def _rank(period: Period) -> Ranking:
    latest = latest_settlement()
    if latest is None:
        return Ranking(period, None)
    players, losses = _everyone(period, latest)
    unranked = remember("unranked", _unranked, weight=20, depends_on=[Topic.PLAYERS])
    kept = [player not in unranked for player in players]
    return Ranking(period, latest, array("q", compress(players, kept)), array("q", compress(losses, kept)))


def _everyone(period: Period, latest: Settlement) -> tuple[Sequence[int], Sequence[int]]:
    base = period.base(latest.day)
    total = remember(
        "total worth", lambda: latest.worths.aggregate(total=Sum("worth"))["total"], depends_on=[Topic.MARKET]
    )
    with _sorting:  # else everyone who arrives just after a settlement would start the same sort
        return _sorted(latest.id, base.id if base else 0, (latest.created_at, total))


@lru_cache(maxsize=len(Period))
def _sorted(latest: int, base: int, fingerprint: Hashable) -> tuple[Sequence[int], Sequence[int]]:
    """Recorded worths never change, so this outlives the edition. A restored database reuses ids, though."""
    with connection.cursor() as cursor:
        cursor.execute(_ORDER, {"latest": latest, "base": base, "grant": GRANT})
        rows = cursor.fetchall()
    return array("q", (player for player, _ in rows)), array("q", (loss for _, loss in rows))


def _unranked() -> set[int]:
    return {
        *Player.objects.filter(Q(is_public=False) | Q(is_excluded=True)).values_list("pk", flat=True),
        *User.objects.filter(is_active=False).values_list("pk", flat=True),
    }
