"""How calls stand, listing by listing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from market import call_terms
from market.call_lengths import call_lengths
from market.models import Call
from papers.phrases.points import Point


@dataclass(frozen=True)
class Progress:
    call: Call
    points: list[Point]  # one for each listing that has counted, oldest first

    @property
    def listings(self) -> int:
        return len(self.points)

    @property
    def listings_left(self) -> int:
        return call_lengths().run - self.listings if self.call.is_open else 0

    @property
    def papers(self) -> int:
        return sum(point.papers for point in self.points)

    @property
    def of(self) -> int:
        return sum(point.of for point in self.points)

    @property
    def per_thousand(self) -> Decimal | None:
        return Decimal(1000 * self.papers) / self.of if self.of else None

    @property
    def is_ahead(self) -> bool | None:
        """Whether it would win if it ended now. None before any paper has counted, and on the line."""
        state = call_terms.outcome(side=self.call.side, line=self.call.line, papers=self.papers, of=self.of)
        return {"won": True, "lost": False}.get(state)


def progress_of(calls: Iterable[Call]) -> list[Progress]:
    """In the same order, with one query."""
    calls = list(calls)
    points = defaultdict(list)
    for call_id, *point in _counts(calls, "settlement__day", "papers", "of"):
        points[call_id].append(Point(*point))
    return [Progress(call, points[call.pk]) for call in calls]


def open_calls_of(user: User) -> list[Progress]:
    """The oldest first."""
    return progress_of(Call.objects.open().filter(player=user.pk).select_related("phrase").order_by("id"))


def counted_keys(call: Call) -> dict[date, list[int]]:
    """The papers behind each point. Hidden ones count, so show these through `visible`."""
    return {day: keys for _, day, keys in _counts([call], "settlement__day", "paper_keys")}


def _counts(calls: list[Call], *columns: str) -> QuerySet[Call, tuple[Any, ...]]:
    """A phrase goes on being counted for others' calls, so each takes its own stretch."""
    during = Q(phrase__counts__settlement__gt=F("made_after")) & (
        Q(ended_in=None) | Q(phrase__counts__settlement__lte=F("ended_in"))
    )
    counts = Call.objects.filter(during, pk__in=[call.pk for call in calls])
    named = [f"phrase__counts__{column}" for column in columns]
    return counts.values_list("pk", *named).order_by("phrase__counts__settlement_id")
