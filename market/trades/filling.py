"""Trying the standing orders, which every opening does once."""

from django.db import connection

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from market.books.locks import lock_players
from market.constants import ORDER_LIFE
from market.models import Holding, Order, Settlement, Word
from market.trades.trading import accept, fill
from peerrev.core.refusals import Refusal


def try_standing_orders(*, words: list[Word], latest: Settlement) -> None:
    """Oldest first, each whole or not at all. Needs all words locked, which keeps new orders out."""
    standing = Order.objects.standing()
    owners = standing.values("player")
    players = lock_players(owners)  # before the orders are read, so that none is cancelled and also filled
    standing.filter(placed_after=None).update(placed_after=latest.day)
    _lapse(after_listings=ORDER_LIFE + 1)  # their time ran out while the market was closed

    barred = {user.pk for user in User.objects.filter(pk__in=owners) if why_barred_from_trading(user)}
    words_by_id = {word.id: word for word in words}
    holdings = {(held.player_id, held.word_id): held for held in Holding.objects.filter(player__in=owners)}
    unfilled: list[tuple[Order, str]] = []
    for order in standing.order_by("id"):
        if order.player_id in barred:  # not in a moderator's words, which should go when the account does
            unfilled.append((order, "Your account was not allowed to trade."))
            continue
        player, word = players[order.player_id], words_by_id[order.word_id]
        holding = holdings.setdefault((player.pk, word.id), Holding(player=player, word=word))
        try:
            quote = accept(
                word=word,
                side=order.side,
                shares=order.shares,
                limit_price=order.limit_price,
                cash=player.cash,
                holding=holding,
                latest=latest,
            )
        except Refusal as refusal:
            unfilled.append((order, str(refusal)))
            continue
        order.trade = fill(
            player=player,
            word=word,
            holding=holding,
            quote=quote,
            limit_price=order.limit_price,
            latest=latest,
        )
        order.state, order.reason, order.ended_at = Order.State.FILLED, "", order.trade.created_at
        order.save(update_fields=["trade", "state", "reason", "ended_at"])
    _save_reasons(unfilled)
    _lapse(after_listings=ORDER_LIFE)


def _save_reasons(unfilled: list[tuple[Order, str]]) -> None:
    """Most orders end up here, and `bulk_update` would build a CASE for each."""
    with connection.cursor() as cursor:
        rows = [(reason, order.id) for order, reason in unfilled]
        cursor.executemany("UPDATE market_order SET reason = %s WHERE id = %s", rows)


def _lapse(*, after_listings: int) -> None:
    days = Settlement.objects.order_by("-day").values_list("day", flat=True)
    for day in days[after_listings - 1 : after_listings]:
        Order.objects.filter(placed_after__lt=day).end(Order.State.LAPSED)
