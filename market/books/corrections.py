"""What the house does to one player's books: reversing a transfer, and forfeiting everything."""

from django.db import transaction

from accounts.models import User
from market import refusals
from market.amounts import show_credits
from market.books import ledger
from market.books.locks import lock_all_words, lock_player
from market.models import Order, Player, Side, Trade, Transfer
from market.settlements.settling import latest_settlement
from papers.edition import expire_pages


@transaction.atomic
def reverse_transfer(*, transfer: Transfer) -> Transfer:
    """Move the same credits back. Shares stay where they are."""
    player = lock_player(transfer.player_id)  # two moderators must not both reverse it, nor a trade overdraw
    if transfer.reversals.exists():
        raise refusals.NotReversible("That transfer has been reversed already.")
    if transfer.kind == Transfer.Kind.FORFEIT:
        raise refusals.NotReversible("A forfeit is final.")
    if transfer.amount > player.cash:
        raise refusals.NotEnoughCash(
            f"Reversing it takes {show_credits(transfer.amount)}, "
            f"and the player has {show_credits(player.cash)} in cash."
        )
    reversal = Transfer(kind=Transfer.Kind.REVERSAL, amount=-transfer.amount, reverses=transfer)
    ledger.post(player, reversal)
    return reversal


@transaction.atomic
def forfeit_player(*, user: User) -> None:
    """Give all credits and shares up to the house, open or closed, and leave the rankings. No price moves."""
    prices = {word.id: word.price for word in lock_all_words()}  # no royalty or payout may arrive meanwhile
    if not Player.objects.filter(pk=user.pk).exists():
        return
    player, latest = lock_player(user.pk), latest_settlement()
    if latest:  # else nobody holds anything
        Trade.objects.bulk_create(
            Trade(
                player=player,
                word_id=holding.word_id,
                side=Side.FORFEIT,
                shares=holding.shares,
                amount=0,
                fee=0,
                price_before=prices[holding.word_id],
                price_after=prices[holding.word_id],
                settlement=latest,
            )
            for holding in player.holdings.all()
        )
    player.holdings.all().delete()
    ledger.post(player, Transfer(kind=Transfer.Kind.FORFEIT, amount=-player.cash))
    player.orders.end(Order.State.CANCELLED, "The account’s credits and shares were forfeited.")
    player.is_public = False
    player.save(update_fields=["is_public"])
    expire_pages()
