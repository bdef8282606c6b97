"""Carrying out a ticket: a trade now, or a standing order."""

from accounts.models import User
from market import refusals
from market.amounts import show_credits, show_price, show_shares
from market.constants import WEB_LIMIT_MARGIN
from market.models import Order, Trade, Word
from market.trades import orders, trading
from market.trades.tickets import Offer, Wish, ticket_for, written_terms


def submit_ticket(
    *,
    user: User,
    word: Word,
    side: str,
    wish: Wish,
    seen_price: int,
    seen_closed: bool,
    key: str,
    quoted: str | None = None,
) -> Trade | Order:
    """Never a standing order in place of a trade, or the reverse: the player gets what the button said.

    `quoted` is the terms of the offer that was shown. An order that comes to anything else is refused.
    """
    if first := _first_use(user=user, word=word, side=side, wish=wish, key=key):
        return first
    ticket = ticket_for(word, user)
    if not ticket.takes_orders:
        raise refusals.WordNotTrading(f"“{word}” cannot be traded at present.")
    if wish.limit_price is None and seen_closed != bool(ticket.closure):
        raise _hours_changed(is_closed=not seen_closed)
    try:
        shares, limit = ticket.terms(side, wish, seen_price=seen_price)
        if quoted is not None and quoted != written_terms(shares, limit):
            raise _not_quoted(ticket.offer(side, wish))
        send = orders.place_order if ticket.is_standing(wish) else trading.trade
        return send(user=user, word=word, side=side, shares=shares, limit_price=limit, key=key)
    except refusals.MarketClosed as refusal:
        raise _hours_changed(is_closed=True) from refusal
    except refusals.LimitPassed as refusal:
        raise refusals.LimitPassed(
            f"The price has moved by more than {WEB_LIMIT_MARGIN:.0%} since your quote, "
            "so nothing was traded. Here is a new one."
        ) from refusal
    except (refusals.KeyReused, refusals.NotEnoughCash, refusals.NotEnoughShares, refusals.QuoteOutOfDate):
        # The first click of two may have gone through since we looked, and changed what "all" comes to.
        if first := _first_use(user=user, word=word, side=side, wish=wish, key=key):
            return first
        raise


def receipt(done: Trade | Order) -> str:
    what = f"{show_shares(done.shares)} of “{done.word}”"
    if isinstance(done, Trade):
        return f"{'Bought' if done.is_buy else 'Sold'} {what} for {show_credits(done.quote.total)}."
    limit = f"{show_price(done.limit_price)} or {'less' if done.is_buy else 'more'}"
    return f"Placed an order to {done.side} {what} at {limit}. It will be tried when the market next opens."


def done_with_key(*, user: User, key: str) -> Trade | Order | None:
    own = {"player": user.pk, "key": key}
    return Trade.objects.filter(**own).first() or Order.objects.filter(**own).first()


def already_done(done: Trade | Order) -> str:
    """In place of a receipt, for a ticket that is sent again, as after Back."""
    what = f"{show_shares(done.shares)} of “{done.word}”"
    if isinstance(done, Trade):
        did = f"{'bought' if done.is_buy else 'sold'} {what}"
    else:
        did = f"placed an order to {done.side} {what}"
    return f"That ticket was used already: it {did}. Nothing more was done. Here is a new one."


def _first_use(*, user: User, word: Word, side: str, wish: Wish, key: str) -> Trade | Order | None:
    """What this ticket did when it was sent before, as by a double click."""
    first = done_with_key(user=user, key=key)
    if first is None:
        return None
    own_limit = first.limit_price if isinstance(first, Order) else None
    asked = (word.id, side, wish.shares or first.shares, wish.limit_price or own_limit)
    if asked != (first.word_id, first.side, first.shares, own_limit):
        raise refusals.KeyReused("This ticket has been used already. Here is a new one.")
    return first


def _not_quoted(offer: Offer) -> refusals.QuoteOutOfDate:
    if offer.quote is None:  # no new quote will follow, so say what stands in the way
        return refusals.QuoteOutOfDate(offer.refusal)
    return refusals.QuoteOutOfDate(
        "Nothing was done yet, because the quote was not for this order. Check this new one, and press again."
    )


def _hours_changed(*, is_closed: bool) -> refusals.MarketClosed:
    return refusals.MarketClosed(
        "The market has closed, so nothing was traded. You can leave the order for the opening."
        if is_closed
        else "The market has opened, so no order was placed. You can trade now, at this new quote."
    )
