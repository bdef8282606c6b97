"""How often players' calls were right, whether that beats chance, and the ranking of callers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from math import comb

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from market.models import Call
from market.players.privacy import public_players
from papers.caching import remember
from papers.edition import Topic

FEWEST_TO_JUDGE = 5  # a coin gets four of four too often for fewer to say anything
LONGEST_ODDS = 1_000_000


@dataclass(frozen=True, slots=True)
class Record:
    """Of decided calls. One that ended exactly on the line is neither right nor wrong."""

    right: int = 0
    wrong: int = 0

    def __str__(self) -> str:
        return f"right {self.right:,} of {self.decided:,}"

    @property
    def decided(self) -> int:
        return self.right + self.wrong

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.decided) if self.decided else 0

    @property
    def chance(self) -> float:
        """That a tossed coin is right at least as often. The smaller, the better the record."""
        return _chance(self.right, self.decided)

    @property
    def odds(self) -> str:
        """The chance in words: "1 time in 17"."""
        if self.chance > 0.4:
            return "half the time" if self.chance < 0.6 else "most of the time"
        if self.chance < 1 / LONGEST_ODDS:
            return f"less than 1 time in {LONGEST_ODDS:,}"
        return f"1 time in {round(float(f'{1 / self.chance:.2g}')):,}"

    @property
    def verdict(self) -> str:
        if self.decided < FEWEST_TO_JUDGE:
            return "That is too few calls to tell skill from luck."
        if self.right <= self.wrong:
            return "That is no better than tossing a coin."
        if self.chance > 0.05:
            return f"That could be luck: a tossed coin does as well {self.odds}."
        hedge = "probably " if self.chance > 0.01 else ""
        return f"That {hedge}beats chance: a tossed coin does as well {self.odds}."


@dataclass(frozen=True, slots=True)
class Place:
    rank: int  # players who are level share one
    player_id: int
    record: Record


@dataclass(frozen=True)
class Caller:
    rank: int
    user: User
    record: Record


def record_of(user: User) -> Record:
    return records_of([user.pk])[user.pk]


def records_of(user_ids: Collection[int], *, since: date | None = None) -> dict[int, Record]:
    """One for each id, in one query. With a day, only of calls decided by its listing or a later one."""
    calls = Call.objects.filter(player__in=user_ids)
    found = _records(calls.filter(ended_in__day__gte=since) if since else calls)
    return {user_id: found.get(user_id, Record()) for user_id in user_ids}


def fewest_to_rank() -> int:
    return 3 if settings.SAMPLE else 10


def ranking() -> list[Place]:
    """The record that a coin would least often match comes first. Only a settlement changes a record."""
    return remember("callers", _rank, weight=100, depends_on=[Topic.MARKET, Topic.PLAYERS])


def callers_at(places: Sequence[Place]) -> list[Caller]:
    """Asked again, so that nobody is named from a ranking made before they left it."""
    listed = public_players().filter(is_excluded=False).select_related("user")
    players = listed.in_bulk([place.player_id for place in places])
    return [
        Caller(place.rank, players[place.player_id].user, place.record)
        for place in places
        if place.player_id in players
    ]


def position_of(user: User, places: Sequence[Place]) -> int | None:
    return next((at for at, place in enumerate(places) if place.player_id == user.pk), None)


def _rank() -> list[Place]:
    calls = Call.objects.filter(player__in=public_players().filter(is_excluded=False))
    records = _records(calls, fewest=fewest_to_rank())
    places: list[Place] = []
    for player_id, record in sorted(records.items(), key=lambda each: (each[1].chance, each[0])):
        is_level = places and places[-1].record.chance == record.chance
        places.append(Place(places[-1].rank if is_level else len(places) + 1, player_id, record))
    return places


def _records(calls: QuerySet[Call], fewest: int = 1) -> dict[int, Record]:
    decided = calls.filter(state__in=[Call.State.WON, Call.State.LOST]).values_list("player")
    counts = decided.annotate(won=Count("id", filter=Q(state=Call.State.WON)), all=Count("id"))
    return {player: Record(won, total - won) for player, won, total in counts.filter(all__gte=fewest)}


@lru_cache(maxsize=4096)  # many players have the same record
def _chance(right: int, decided: int) -> float:
    return sum(comb(decided, heads) for heads in range(right, decided + 1)) / (1 << decided)
