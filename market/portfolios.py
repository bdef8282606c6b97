"""What a player has now."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Min

from accounts.models import User
from market import pricing
from market.amounts import as_credits
from market.charts import Reading
from market.constants import GRANT
from market.history import recent_path
from market.models import Holding, Player, Settlement, Trade, Word, Worth
from market.settlement import latest_settlement
from papers import selecting

_WORD_COLUMNS = [field.attname for field in Word._meta.fields]
# One statement reads cash, shares and prices, so that a trade cannot land between them.
_HELD_WORDS = f"""
    SELECT cash, shares, cost, fresh_shares, fresh_cost, fresh_after_id, word.{", word.".join(_WORD_COLUMNS)}
    FROM market_holding
    JOIN market_word word ON word.id = word_id JOIN market_player ON user_id = player_id
    WHERE player_id = %s
"""


@dataclass(frozen=True)
class Position:
    word: Word
    shares: int
    cost: int
    sale: pricing.Quote  # of all the shares, now

    @property
    def value(self) -> int:
        """What selling would bring after the fee. Shares times price would reward pushing the price."""
        return self.sale.total

    @property
    def price_gain(self) -> int:
        return self.sale.amount - self.cost

    @property
    def change(self) -> Decimal | None:
        return recent_path(self.word).change(self.word.price)


@dataclass(frozen=True)
class Portfolio:
    cash: int
    positions: list[Position]  # the most valuable first
    latest: Settlement | None
    latest_royalty: int

    @property
    def invested(self) -> int:
        return sum(position.value for position in self.positions)

    @property
    def worth(self) -> int:
        return self.cash + self.invested


def portfolio_of(user: User) -> Portfolio:
    """Someone who has not played yet is shown the grant that they will get."""
    latest = latest_settlement()
    held = selecting.rows(_HELD_WORDS, user.pk)
    positions = [_position(row, latest) for row in held]
    positions.sort(key=lambda position: (-position.value, position.word.slug))
    royalty = "SELECT amount FROM market_transfer WHERE settlement_id = %s AND player_id = %s"
    paid = selecting.rows(royalty, latest.id, user.pk) if latest else []
    cash = held[0][0] if held else cash_of(user)
    return Portfolio(cash, positions, latest, paid[0][0] if paid else 0)


def _position(row: tuple[Any, ...], latest: Settlement | None) -> Position:
    _, shares, cost, fresh_shares, fresh_cost, fresh_after, *columns = row
    word = Word.from_db(DEFAULT_DB_ALIAS, _WORD_COLUMNS, columns)
    fresh = Holding(fresh_shares=fresh_shares, fresh_cost=fresh_cost, fresh_after_id=fresh_after).fresh(
        latest
    )
    return Position(word, shares, cost, pricing.quote_sell(word.price, shares, fresh))


def cash_of(user: User) -> int:
    cash = Player.objects.filter(pk=user.pk).values_list("cash", flat=True).first()
    return GRANT if cash is None else cash


def held_slugs(user: User) -> set[str]:
    held = "SELECT slug FROM market_holding JOIN market_word word ON word.id = word_id WHERE player_id = %s"
    return {slug for (slug,) in selecting.rows(held, user.pk)}


def worth_history(user: User, *, now: int | None = None, listings: int | None = None) -> list[Reading]:
    """From the grant, at the listing before the first trade, through each settlement since."""
    recorded = Worth.objects.filter(player=user.pk).order_by("-settlement_id")
    worths = list(recorded.values_list("settlement__day", "worth")[:listings])
    if len(worths) != listings and (start := first_trade_after(user)):
        worths.append((start.day, GRANT))
    readings = [Reading(day, as_credits(worth)) for day, worth in reversed(worths)]
    if readings and now is not None and round(readings[-1].line or 0, 2) != round(as_credits(now), 2):
        readings.append(Reading(None, as_credits(now)))
    return readings


def first_trade_after(user: User) -> Settlement | None:
    """The settlement that was the latest when the player first traded."""
    first = Trade.objects.filter(player=user.pk).aggregate(first=Min("settlement"))["first"]
    return Settlement.objects.get(id=first) if first else None
