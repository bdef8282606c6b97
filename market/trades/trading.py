"""Buying and selling."""

from django.db import transaction

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from market import pricing, refusals
from market.amounts import show_credits, show_price, show_shares
from market.books import ledger
from market.books.locks import lock_player, lock_word
from market.constants import LOWEST_BUYING_PRICE, MAX_KEY_LENGTH, MAX_PRICE, MAX_SHARES
from market.hours import why_closed
from market.models import Holding, Order, Player, Settlement, Side, Trade, Transfer, Word
from market.settlements.settling import latest_settlement


def trade(
    *, user: User, word: Word, side: str, shares: int, key: str, limit_price: int | None = None
) -> Trade:
    """Trade with the house, or raise a Refusal and change nothing. A repeated key gives the first result."""
    check_order(side=side, shares=shares, limit_price=limit_price, key=key)
    admit(user)
    with transaction.atomic():
        word = lock_word(word.id)
        player = lock_player(user.pk)
        if first := player.trades.filter(key=key).first():
            check_same_order(first, word=word, side=side, shares=shares, limit_price=limit_price)
            return first
        latest = open_settlement()  # after the locks: the market may have closed while we waited for them
        held = player.holdings.filter(word=word).first()
        holding = held or Holding(player=player, word=word)
        quote = accept(
            word=word,
            side=side,
            shares=shares,
            limit_price=limit_price,
            cash=player.cash,
            holding=holding,
            latest=latest,
        )
        return fill(
            player=player,
            word=word,
            holding=holding,
            quote=quote,
            limit_price=limit_price,
            latest=latest,
            key=key,
        )


def admit(user: User) -> None:
    if reason := why_barred_from_trading(user):
        raise refusals.AccountBarred(reason)
    ledger.ensure_player(user=user)


def open_settlement() -> Settlement:
    """The latest settlement, or a Refusal if the market is closed. Needs a word locked."""
    latest = latest_settlement()
    if closure := why_closed(latest):
        raise refusals.MarketClosed(closure.reason)
    assert latest is not None
    return latest


def check_order(*, side: str, shares: int, limit_price: int | None, key: str) -> None:
    if side not in (Side.BUY, Side.SELL):
        raise refusals.InvalidOrder("An order is to buy or to sell.")
    if type(shares) is not int or not 1 <= shares <= MAX_SHARES:
        raise refusals.InvalidOrder(f"An order is for 1 to {MAX_SHARES:,} whole shares.")
    if limit_price is not None and (type(limit_price) is not int or not 0 < limit_price <= MAX_PRICE):
        raise refusals.InvalidOrder(f"A limit price is above 0 and at most {show_price(MAX_PRICE)}.")
    if not 0 < len(key) <= MAX_KEY_LENGTH or not key.isprintable():
        raise refusals.InvalidOrder(f"An order’s key is 1 to {MAX_KEY_LENGTH} printable characters.")


def check_same_order(
    first: Trade | Order, *, word: Word, side: str, shares: int, limit_price: int | None
) -> None:
    if (first.word_id, first.side, first.shares, first.limit_price) != (word.id, side, shares, limit_price):
        raise refusals.KeyReused("This key has been used for a different order.")


def quote_order(
    *, word: Word, side: str, shares: int, holding: Holding | None, latest: Settlement | None
) -> pricing.Quote:
    """What an order would come to at the word's price, or a Refusal. Cash and hours are not considered."""
    if word.state != Word.State.TRADING:
        raise refusals.WordNotTrading(f"“{word}” is {word.state}, so it cannot be traded.")
    if side == Side.SELL:
        holding = check_shares(word=word, shares=shares, holding=holding)
        return pricing.quote_sell(word.price, shares, holding.fresh(latest))
    if word.price < LOWEST_BUYING_PRICE:
        raise refusals.PriceTooLow(f"Below {show_price(LOWEST_BUYING_PRICE)}, a word can only be sold.")
    if shares > (most := pricing.largest_buy(word.price)):
        raise refusals.OrderTooLarge(f"One order can buy at most {show_shares(most)} of “{word}”.")
    return pricing.quote_buy(word.price, shares)


def check_shares(*, word: Word, shares: int, holding: Holding | None) -> Holding:
    if holding is None or holding.shares < shares:
        held = f"only {show_shares(holding.shares)}" if holding and holding.shares else "no shares"
        raise refusals.NotEnoughShares(f"You hold {held} of “{word}”.")
    return holding


def check_cash(*, word: Word, quote: pricing.Quote, cash: int) -> None:
    if quote.is_buy and quote.total > cash:
        enough = pricing.affordable_shares(word.price, cash)
        raise refusals.NotEnoughCash(
            f"That costs {show_credits(quote.total)} and you have {show_credits(cash)}"
            + (f", enough for {show_shares(enough)}." if enough else ".")
        )


def accept(
    *,
    word: Word,
    side: str,
    shares: int,
    limit_price: int | None,
    cash: int,
    holding: Holding,
    latest: Settlement,
) -> pricing.Quote:
    """The quote at which an order fills, or a Refusal."""
    quote = quote_order(word=word, side=side, shares=shares, holding=holding, latest=latest)
    if limit_price is not None and quote.is_worse_than(limit_price):
        raise refusals.LimitPassed(
            f"The average price would be {show_price(quote.average_price)}, "
            f"past the limit of {show_price(limit_price)}."
        )
    check_cash(word=word, quote=quote, cash=cash)
    return quote


def fill(
    *,
    player: Player,
    word: Word,
    holding: Holding,
    quote: pricing.Quote,
    limit_price: int | None,
    latest: Settlement,
    key: str | None = None,
) -> Trade:
    """Carry out an accepted quote for a locked word and player. The objects passed in are kept current."""
    done = Trade.objects.create(
        player=player,
        word=word,
        side=Side.BUY if quote.is_buy else Side.SELL,
        shares=quote.shares,
        amount=quote.amount,
        fee=quote.fee,
        price_before=word.price,
        price_after=quote.price_after,
        limit_price=limit_price,
        key=key,
        settlement=latest,
    )
    ledger.post(
        player,
        Transfer(
            kind=Transfer.Kind.TRADE, amount=-quote.amount if quote.is_buy else quote.amount, trade=done
        ),
        Transfer(kind=Transfer.Kind.FEE, amount=-quote.fee, trade=done),
    )
    _update_holding(holding, quote, latest)
    word.price = quote.price_after
    word.save(update_fields=["price"])
    return done


def _update_holding(holding: Holding, quote: pricing.Quote, latest: Settlement) -> None:
    before = holding.fresh(latest)
    if quote.is_buy:
        fresh = pricing.Fresh(before.shares + quote.shares, before.cost + quote.amount)
        holding.shares += quote.shares
        holding.cost += quote.amount
    elif quote.shares == holding.shares:
        holding.delete()
        holding.shares = holding.cost = holding.fresh_shares = holding.fresh_cost = 0
        return
    else:
        # Fresh shares leave at their own cost, and older ones at their average.
        fresh = before.after_selling(quote.shares)
        older_shares, older_cost = holding.shares - before.shares, holding.cost - before.cost
        holding.shares -= quote.shares
        older_kept = holding.shares - fresh.shares
        holding.cost = fresh.cost + (older_cost * older_kept // older_shares if older_kept else 0)
    holding.fresh_shares, holding.fresh_cost, holding.fresh_after = fresh.shares, fresh.cost, latest
    holding.save()
