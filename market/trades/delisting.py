"""Freezing words, and taking them off the market."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction

from market import pricing
from market.books import ledger
from market.books.locks import lock_players, lock_word
from market.models import Holding, Order, Side, Trade, Transfer, Word
from market.refusals import NothingToChange
from market.trades.trading import open_settlement
from papers.edition import Topic, expire_pages

_BATCH = 500


@dataclass(frozen=True)
class Payout:
    player_id: int
    shares: int
    amount: int


@dataclass(frozen=True)
class Delisting:
    """What delisting a word pays, and how many standing orders it cancels."""

    payouts: list[Payout]  # the largest first
    orders: int

    @property
    def shares(self) -> int:
        return sum(payout.shares for payout in self.payouts)

    @property
    def total(self) -> int:
        return sum(payout.amount for payout in self.payouts)


@transaction.atomic
def freeze_word(*, word: Word) -> Word:
    """It goes on settling and paying royalties. Its standing orders wait."""
    return _change_state(lock_word(word.id), Word.State.FROZEN)


@transaction.atomic
def unfreeze_word(*, word: Word) -> Word:
    return _change_state(lock_word(word.id), Word.State.TRADING)


def preview_delisting(*, word: Word) -> Delisting:
    """At the price now: trades until the delisting will change it."""
    holdings = list(word.holdings.select_related("word"))  # one statement, so shares and price agree
    return Delisting(_share_out(holdings), word.orders.standing().count())


@transaction.atomic
def delist_word(*, word: Word) -> Delisting:
    """For good. Needs an open market, or holders would be paid at a price that is known to be stale."""
    word = lock_word(word.id)
    _check_change(word, Word.State.DELISTED)
    latest = open_settlement()
    players = lock_players(word.holdings.values("player"))  # they may be trading other words
    payouts = _share_out(word.holdings.select_related("word"))
    trades = Trade.objects.bulk_create(
        (
            Trade(
                player_id=payout.player_id,
                word=word,
                side=Side.DELISTING,
                shares=payout.shares,
                amount=payout.amount,
                fee=0,
                price_before=word.price,
                price_after=word.price,
                settlement=latest,
            )
            for payout in payouts
        ),
        _BATCH,
    )
    ledger.post_each(
        Transfer(player=players[done.player_id], kind=Transfer.Kind.TRADE, amount=done.amount, trade=done)
        for done in trades
    )
    word.holdings.all().delete()
    cancelled = word.orders.end(Order.State.CANCELLED, "The word was delisted.")
    _change_state(word, Word.State.DELISTED)
    return Delisting(payouts, cancelled)


def _share_out(holdings: Iterable[Holding]) -> list[Payout]:
    """Selling everything in one order undoes whatever buying did to the price, so no push is paid for."""
    held = sorted(holdings, key=lambda holding: (-holding.shares, holding.player_id))
    if not held:
        return []
    shares = sum(holding.shares for holding in held)
    pot = pricing.quote_sell(held[0].word.price, shares).amount
    return [Payout(holding.player_id, holding.shares, pot * holding.shares // shares) for holding in held]


def _check_change(word: Word, state: Word.State) -> None:
    if word.state in (state, Word.State.DELISTED):
        raise NothingToChange(f"“{word}” is {word.state} already.")


def _change_state(word: Word, state: Word.State) -> Word:
    _check_change(word, state)
    word.state = state
    word.save(update_fields=["state"])
    expire_pages(Topic.WORDS, Topic.MARKET)
    return word
