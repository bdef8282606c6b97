"""What a player has now."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db import DEFAULT_DB_ALIAS

from accounts.models import User
from market import pricing
from market.constants import GRANT
from market.models import Player, Settlement, Word
from market.models.books import fresh_part
from market.settlements.settling import latest_settlement
from market.words.history import recent_path
from papers.caching import remember
from papers.edition import Topic
from peerrev.core import sql

_WORD_COLUMNS = [field.attname for field in Word._meta.fields]
# One statement reads cash, stakes, shares and prices, so that no trade or call can land between them.
# Most signed-in pages make it, and the ORM takes some twenty times as long.
_PORTFOLIO = f"""
    SELECT cash, (SELECT amount FROM market_transfer WHERE settlement_id = %s AND player_id = user_id),
        (SELECT SUM(stake) FROM market_call WHERE player_id = %s AND state = 'open'),
        (SELECT worth FROM market_worth WHERE player_id = %s AND settlement_id = %s),
        (SELECT worth FROM market_worth WHERE player_id = %s AND settlement_id < %s
            ORDER BY settlement_id DESC LIMIT 1),
        shares, cost, fresh_shares, fresh_cost, fresh_after_id, word.{", word.".join(_WORD_COLUMNS)}
    FROM market_player
    LEFT JOIN market_holding ON player_id = user_id LEFT JOIN market_word word ON word.id = word_id
    WHERE user_id = %s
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
    def change(self) -> Decimal | None:
        return recent_path(self.word).change(self.word.price)


@dataclass(frozen=True)
class Portfolio:
    cash: int
    positions: list[Position]  # the most valuable first
    latest: Settlement | None
    latest_royalty: int
    staked: int = 0  # on open calls
    latest_gain: int | None = None  # the whole change of worth from the listing before to the latest

    @property
    def invested(self) -> int:
        return sum(position.value for position in self.positions)

    @property
    def worth(self) -> int:
        return self.cash + self.invested + self.staked


def portfolio_of(user: User) -> Portfolio:
    """Someone who has not played yet is shown the grant that they will get."""
    latest = remember("latest settlement", latest_settlement, depends_on=[Topic.MARKET])
    day = latest and latest.id
    rows = sql.rows(_PORTFOLIO, day, user.pk, user.pk, day, user.pk, day, user.pk)
    cash, royalty, staked, settled, before = rows[0][:5] if rows else (GRANT, 0, 0, None, None)
    gain = None if settled is None else settled - (GRANT if before is None else before)
    positions = [_position(latest, *row[5:]) for row in rows if row[5]]
    positions.sort(key=lambda position: (-position.value, position.word.slug))
    return Portfolio(cash, positions, latest, royalty or 0, int(staked or 0), gain)


def _position(
    latest: Settlement | None,
    shares: int,
    cost: int,
    fresh_shares: int,
    fresh_cost: int,
    fresh_after_id: int,
    *word_columns: Any,
) -> Position:
    word = Word.from_db(DEFAULT_DB_ALIAS, _WORD_COLUMNS, word_columns)
    fresh = fresh_part(fresh_shares, fresh_cost, bought_after=fresh_after_id, latest=latest)
    return Position(word, shares, cost, pricing.quote_sell(word.price, shares, fresh))


def cash_of(user: User) -> int:
    cash = Player.objects.filter(pk=user.pk).values_list("cash", flat=True).first()
    return GRANT if cash is None else cash


def held_slugs(user: User) -> set[str]:
    """For pages that need no more of the portfolio."""
    query = "SELECT slug FROM market_holding JOIN market_word word ON word.id = word_id WHERE player_id = %s"
    return {slug for (slug,) in sql.rows(query, user.pk)}
