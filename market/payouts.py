"""The part of a settlement that touches every player, in SQL so that it stays quick for very many."""

from django.db import connection

from market.constants import CREDIT, DEPTH, FEE, PRICE_UNIT, ROYALTY_FACTOR
from market.models import Settlement, Transfer

# Rows are written in the order of their indexes, which spares jumping about in them.
# Whole-number division rounds each word's royalty down, exactly as pricing.royalty does.
_ROYALTIES = """
    INSERT INTO market_transfer (player_id, kind, amount, settlement_id, created_at)
    SELECT player_id, %(kind)s, amount, %(settlement)s, %(now)s
    FROM (
        SELECT holding.player_id, SUM(holding.shares * %(factor)s * price.used_by / %(window)s) AS amount
        FROM market_holding holding
        CROSS JOIN market_wordprice price
        WHERE price.word_id = holding.word_id AND price.settlement_id = %(settlement)s
        GROUP BY holding.player_id
    ) AS due
    WHERE amount > 0
    ORDER BY player_id
"""
_CASH = """
    UPDATE market_player SET cash = cash + paid.amount
    FROM market_transfer paid
    WHERE paid.settlement_id = %(settlement)s AND paid.player_id = market_player.user_id
"""
# No share is fresh just after a settlement, so the plain curve values them all.
_WORTHS = """
    INSERT INTO market_worth (player_id, settlement_id, worth)
    SELECT player.user_id, %(settlement)s, player.cash + CAST(COALESCE(held.proceeds, 0) AS BIGINT)
    FROM market_player player
    LEFT JOIN (
        SELECT holding.player_id,
               %(net_depth)s * SUM(LN(1 + CAST(holding.shares AS DOUBLE PRECISION) * word.price / %(depth)s))
                   AS proceeds
        FROM market_holding holding
        CROSS JOIN market_word word
        WHERE word.id = holding.word_id
        GROUP BY holding.player_id
    ) AS held ON held.player_id = player.user_id
    WHERE held.player_id IS NOT NULL
        OR EXISTS (SELECT 1 FROM market_trade trade WHERE trade.player_id = player.user_id)
    ORDER BY player.user_id
"""


def pay_royalties(settlement: Settlement) -> None:
    """One transfer a player. With all words locked, nobody who holds one player is waiting for another."""
    values: dict[str, int | str | None] = {
        "kind": Transfer.Kind.ROYALTY.value,
        "settlement": settlement.id,
        "now": connection.ops.adapt_datetimefield_value(settlement.created_at),
        "factor": ROYALTY_FACTOR * CREDIT,
        "window": settlement.window_papers,
    }
    with connection.cursor() as cursor:
        cursor.execute(_ROYALTIES, values)
        cursor.execute(_CASH, values)


def record_worths(settlement: Settlement) -> None:
    """For every player who has traded."""
    values = {
        "settlement": settlement.id,
        "depth": DEPTH * PRICE_UNIT,
        "net_depth": int(DEPTH * CREDIT * (1 - FEE)),
    }
    with connection.cursor() as cursor:
        cursor.execute(_WORTHS, values)
