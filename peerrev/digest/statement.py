"""What became of a portfolio between two settlements, worked out as on the portfolio's page."""

from dataclasses import dataclass
from datetime import date

from accounts.models import User
from market.models import Settlement
from market.players.changes import change_between
from market.players.earnings import Gain


@dataclass(frozen=True)
class Statement:
    worth: int
    gain: Gain


def statement_for(user: User, *, after: date, through: Settlement) -> Statement | None:
    """None for a reader who had not played by then."""
    opening = Settlement.objects.filter(day__lte=after).order_by("-day").first()
    change = change_between(user, opening, through)
    return Statement(change.worth, change.gain) if change else None
