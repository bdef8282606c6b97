"""What became of a portfolio between two settlements, worked out as on the portfolio's page."""

from dataclasses import dataclass
from datetime import date, timedelta

from accounts.models import User
from market.models import Settlement, Worth
from market.players.earnings import Gain, gains_at, royalties_of, total_of


@dataclass(frozen=True)
class Statement:
    worth: int
    gain: Gain


def statement_for(user: User, *, after: date, through: Settlement) -> Statement | None:
    """None for a reader who had not traded by then."""
    closing = Worth.objects.filter(player=user.pk, settlement=through).first()
    if closing is None:
        return None
    royalties = [
        paid for paid in royalties_of(user, since=after + timedelta(days=1)) if paid.day <= through.day
    ]
    gain = total_of(gains_at(user, through, royalties).values())
    if opening := Settlement.objects.filter(day__lte=after).order_by("-day").first():
        gain -= total_of(gains_at(user, opening, []).values())
    return Statement(closing.worth, gain)
