"""Ending open calls undecided, which returns their stakes."""

from market.books import ledger
from market.books.locks import lock_players
from market.models import Call, Settlement, Transfer
from market.models.calls import CallQuerySet


def void_calls(calls: CallQuerySet, *, reason: str) -> list[int]:
    """Gives the stakes. Needs all words locked, as it may wait for many players. Each sees the reason."""
    calls = calls.open()
    players = lock_players(calls.values("player"))
    refunds = [
        Transfer(player=players[player], kind=Transfer.Kind.REFUND, amount=stake, call_id=call)
        for call, player, stake in calls.order_by("pk").values_list("pk", "player", "stake")
    ]
    ledger.post_each(refunds)
    calls.update(state=Call.State.VOID, ended_in=Settlement.objects.order_by("day").last(), reason=reason)
    return [refund.amount for refund in refunds]
