"""What the house does to one player's books: reversing a transfer, and forfeiting everything."""

from django.db import transaction

from accounts.models import User
from market import pricing, refusals
from market.amounts import show_credits
from market.books import ledger
from market.books.locks import lock_all_words, lock_player
from market.books.voiding import void_calls
from market.models import Call, Holding, Order, Player, Side, Trade, Transfer, Word
from market.settlements.settling import latest_settlement
from papers.edition import Topic, expire_pages


@transaction.atomic
def reverse_transfer(*, transfer: Transfer) -> Transfer:
    """Move the same credits back. Shares stay where they are."""
    player = lock_player(transfer.player_id)  # two moderators must not both reverse it, nor a trade overdraw
    if transfer.reversals.exists():
        raise refusals.NotReversible("That transfer has been reversed already.")
    if transfer.kind == Transfer.Kind.FORFEIT:
        raise refusals.NotReversible("A forfeit is final.")
    if player.calls.open().filter(transfers=transfer).exists():  # or it could be refunded twice
        raise refusals.NotReversible(
            "That is the stake of an open call. Void the calls on its phrase instead."
        )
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
    """Give all credits, shares and stakes up to the house, and leave the rankings.

    The house sells the shares down the curve, or a spare account could leave its push in a price. It does so
    even when the market is closed or the word frozen, since deleting an account cannot wait.
    """
    words = {word.id: word for word in lock_all_words()}  # no royalty or payout may arrive meanwhile
    if not Player.objects.filter(pk=user.pk).exists():
        return
    void_calls(Call.objects.filter(player=user.pk), reason="The account’s credits were forfeited.")
    player = lock_player(user.pk)
    for holding in player.holdings.order_by("word_id"):
        _sell_for_the_house(holding, words[holding.word_id])
    player.holdings.all().delete()
    ledger.post(player, Transfer(kind=Transfer.Kind.FORFEIT, amount=-player.cash))
    player.orders.end(Order.State.CANCELLED, "The account’s credits and shares were forfeited.")
    player.is_public = False
    player.save(update_fields=["is_public"])
    expire_pages(Topic.MARKET, Topic.PLAYERS)


def _sell_for_the_house(holding: Holding, word: Word) -> None:
    latest = latest_settlement()
    assert latest is not None  # or nobody would hold anything
    price_after = pricing.quote_sell(word.price, holding.shares).price_after
    Trade.objects.create(
        player_id=holding.player_id,
        word=word,
        side=Side.FORFEIT,
        shares=holding.shares,
        amount=0,  # the player gets nothing
        fee=0,
        price_before=word.price,
        price_after=price_after,
        settlement=latest,
    )
    word.price = price_after
    word.save(update_fields=["price"])
