"""What the trade ticket shows, and the order that its buttons stand for."""

import secrets
from dataclasses import dataclass, field

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from market import pricing, refusals
from market.amounts import show_credits, show_shares
from market.constants import GRANT
from market.hours import Closure, why_closed
from market.models import Holding, Order, Settlement, Side, Word
from market.players.earnings import royalties_of
from market.players.portfolios import cash_of
from market.settlements.settling import latest_settlement
from market.trades.orders import check_limit
from market.trades.trading import check_cash, check_shares, quote_order
from market.words.history import Path, recent_path
from peerrev.core.refusals import Refusal

USUAL_SHARES = 10


@dataclass(frozen=True)
class Wish:
    """What a player typed: shares, or an amount of credits, or neither, which means all."""

    shares: int | None = None
    credits: int | None = None
    limit_price: int | None = None  # their own, which makes it a standing order


@dataclass(frozen=True)
class Offer:
    """One side of the ticket: a quote, or why there is none.

    A standing order is quoted at its limit, and has both if it could not fill as things stand.
    """

    quote: pricing.Quote | None = None
    refusal: str = ""
    terms: str = ""  # the order that was quoted, which the form sends back


@dataclass(frozen=True)
class Ticket:
    word: Word
    path: Path
    latest: Settlement | None
    closure: Closure | None
    barred: str | None
    cash: int
    holding: Holding | None
    latest_royalty: int
    standing_orders: int
    key: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    @property
    def takes_orders(self) -> bool:
        return self.word.state == Word.State.TRADING and self.word.price > 0

    @property
    def opening_shares(self) -> int:
        """The usual number, or as many as she can pay for. Failing one, some that she could sell."""
        sizes = range(USUAL_SHARES, 0, -1) if self.takes_orders else ()
        affordable = (shares for shares in sizes if not self.offer(Side.BUY, Wish(shares)).refusal)
        return next(affordable, min(self.holding.shares, USUAL_SHARES) if self.holding else 1)

    @property
    def is_short_of_cash(self) -> bool:
        return not pricing.affordable_shares(self.word.price, self.cash)

    def is_standing(self, wish: Wish) -> bool:
        return bool(self.closure or wish.limit_price)

    def offer(self, side: str, wish: Wish) -> Offer:
        at_limit = None
        try:
            shares, limit = self.terms(side, wish, seen_price=self.word.price)
            if self.is_standing(wish):
                check_limit(side=side, limit_price=limit)
                quote = at_limit = pricing.quote_at_limit(side == Side.BUY, shares, limit)
                self._check_means(at_limit)
            else:
                quote = quote_order(
                    word=self.word, side=side, shares=shares, holding=self.holding, latest=self.latest
                )
                check_cash(word=self.word, quote=quote, cash=self.cash)
        except Refusal as refusal:
            return Offer(at_limit, str(refusal), written_terms(shares, limit) if at_limit else "")
        return Offer(quote, terms=written_terms(shares, limit))

    def terms(self, side: str, wish: Wish, *, seen_price: int) -> tuple[int, int]:
        """The shares and the limit price to send, or a Refusal.

        The limit follows from the price that the player saw.
        """
        is_buy = side == Side.BUY
        if not self.is_standing(wish):
            shares = self._shares(is_buy, wish, self.word.price)
            return shares, max(self._quote(is_buy, shares, seen_price).web_limit, 1)
        limit = (
            wish.limit_price
            or self._quote(is_buy, self._shares(is_buy, wish, seen_price), seen_price).opening_limit
        )
        if wish.shares or not (is_buy or wish.credits):
            return self._shares(is_buy, wish, seen_price), limit
        money = wish.credits or self.cash
        return _at_least_one(pricing.shares_at_limit(is_buy, money, limit), money), limit

    @property
    def _fresh(self) -> pricing.Fresh:
        """A settlement comes before an order left for the opening."""
        return self.holding.fresh(self.latest) if self.holding and not self.closure else pricing.NOTHING_FRESH

    def _shares(self, is_buy: bool, wish: Wish, price: int) -> int:
        if wish.shares:
            return wish.shares
        if is_buy:
            money = wish.credits or self.cash
            return _at_least_one(pricing.affordable_shares(price, money), money)
        held = check_shares(word=self.word, shares=1, holding=self.holding).shares
        if wish.credits is None:
            return held
        if (most := pricing.quote_sell(price, held, self._fresh).total) < wish.credits:
            raise refusals.NotEnoughShares(
                f"Selling your {show_shares(held)} brings only {show_credits(most)}."
            )
        return pricing.shares_to_raise(price, wish.credits, held, self._fresh)

    def _quote(self, is_buy: bool, shares: int, price: int) -> pricing.Quote:
        if is_buy:
            return pricing.quote_buy(price, min(shares, pricing.largest_buy(price)))
        return pricing.quote_sell(price, shares, self._fresh)

    def _check_means(self, at_limit: pricing.Quote) -> None:
        if not at_limit.is_buy:
            check_shares(word=self.word, shares=at_limit.shares, holding=self.holding)
        elif at_limit.total > self.cash:
            raise refusals.NotEnoughCash(f"You have only {show_credits(self.cash)}, so it may not fill.")


def written_terms(shares: int, limit_price: int) -> str:
    return f"{shares} at {limit_price}"


def _at_least_one(shares: int, money: int) -> int:
    if not shares:
        raise refusals.NotEnoughCash(f"{show_credits(money)} is not enough for one share with its fee.")
    return shares


def ticket_for(word: Word, user: User | None) -> Ticket:
    latest = latest_settlement()
    paid = royalties_of(user, since=latest.day, word=word) if user and latest else []
    return Ticket(
        word=word,
        path=recent_path(word),
        latest=latest,
        closure=why_closed(latest),
        barred=why_barred_from_trading(user) if user else None,
        cash=cash_of(user) if user else GRANT,
        holding=Holding.objects.filter(player=user.pk, word=word).first() if user else None,
        latest_royalty=sum(royalty.amount for royalty in paid),
        standing_orders=Order.objects.standing().filter(player=user.pk, word=word).count() if user else 0,
    )
