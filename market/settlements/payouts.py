"""The part of a settlement that touches every player, in SQL so that it stays quick for very many."""

from django.db import connection

from market.constants import CREDIT, DEPTH, FEE, PRICE_UNIT, ROYALTY_FACTOR
from market.models import Settlement, Transfer

_RATES = """
    CREATE TEMPORARY TABLE rate AS
    SELECT word.id, CAST(word.price AS DOUBLE PRECISION) / %(depth)s AS slope,
        CAST(COALESCE(used_by, 0) AS BIGINT) * %(factor)s AS pays
    FROM market_word word
    LEFT JOIN market_wordprice ON word_id = word.id AND settlement_id = %(settlement)s
"""
# One pass over the holdings, which are most of the work, gives both sums.
# Whole-number division rounds each word's royalty down, exactly as pricing.royalty does.
# No share is fresh just after a settlement, so the plain curve values them all.
_SUMS = """
    CREATE TEMPORARY TABLE held AS
    SELECT player_id, CAST(SUM(shares * pays / %(window)s) AS BIGINT) AS royalty,
        CAST(%(net_depth)s * SUM(LN(1 + shares * slope)) AS BIGINT) AS proceeds
    FROM market_holding CROSS JOIN rate WHERE rate.id = word_id
    GROUP BY player_id
"""
# Rows are written in the order of their indexes, which spares jumping about in them.
_ROYALTIES = """
    INSERT INTO market_transfer (player_id, kind, amount, settlement_id, created_at)
    SELECT player_id, %(kind)s, royalty, %(settlement)s, %(now)s
    FROM held WHERE royalty > 0 ORDER BY player_id
"""
_CASH = "UPDATE market_player SET cash = cash + royalty FROM held WHERE player_id = user_id AND royalty > 0"
_WORTHS = """
    INSERT INTO market_worth (player_id, settlement_id, worth)
    SELECT user_id, %(settlement)s, cash + COALESCE(proceeds, 0) + COALESCE(stakes, 0)
    FROM market_player LEFT JOIN held ON held.player_id = user_id
    LEFT JOIN (
        SELECT player_id, SUM(stake) AS stakes FROM market_call WHERE state = 'open' GROUP BY player_id
    ) AS staked ON staked.player_id = user_id
    WHERE held.player_id IS NOT NULL OR EXISTS (SELECT 1 FROM market_trade WHERE player_id = user_id)
        OR EXISTS (SELECT 1 FROM market_call WHERE player_id = user_id)
    ORDER BY user_id
"""


def pay_and_value_players(settlement: Settlement) -> None:
    """One transfer for each player who is due royalties, and a worth for each who has traded or called.

    Needs all words locked: then nobody who holds one player's lock is waiting for another's.
    """
    values: dict[str, int | str | None] = {
        "kind": Transfer.Kind.ROYALTY.value,
        "settlement": settlement.id,
        "now": connection.ops.adapt_datetimefield_value(settlement.created_at),
        "factor": ROYALTY_FACTOR * CREDIT,
        "window": settlement.window_papers,
        "depth": DEPTH * PRICE_UNIT,
        "net_depth": int(DEPTH * CREDIT * (1 - FEE)),
    }
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL work_mem = '64MB'")  # or 100,000 players' sums spill to disk
        for statement in _RATES, _SUMS, _ROYALTIES, _CASH, _WORTHS, "DROP TABLE held", "DROP TABLE rate":
            cursor.execute(statement, values)
