"""The price curve and the settlement formulas, on stored integers.

Money rounds in the house's favour, and prices to nearest.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, localcontext
from functools import lru_cache

from market.constants import (
    CREDIT,
    DEPTH,
    FEE,
    LOWEST_SETTLED_PRICE,
    MAX_SHARES,
    OPENING_LIMIT_MARGIN,
    PRICE_UNIT,
    ROYALTY_FACTOR,
    WEB_LIMIT_MARGIN,
)

_PRECISE = Context(prec=34)
_DEPTH = DEPTH * PRICE_UNIT  # in the units of shares × price
_CENT = PRICE_UNIT // 100


@dataclass(frozen=True)
class Quote:
    is_buy: bool
    shares: int
    amount: int  # what the shares cost or bring, before the fee
    fee: int
    price_after: int

    @property
    def total(self) -> int:
        """What leaves the buyer's cash, or reaches the seller's."""
        return self.amount + self.fee if self.is_buy else self.amount - self.fee

    @property
    def average_price(self) -> int:
        return _nearest(self.amount * (PRICE_UNIT // CREDIT), self.shares)

    @property
    def web_limit(self) -> int:
        """The limit that the ticket sends with this quote."""
        return round(self.average_price * (1 + WEB_LIMIT_MARGIN if self.is_buy else 1 - WEB_LIMIT_MARGIN))

    @property
    def opening_limit(self) -> int:
        """The ticket's limit while the market is closed, in the two decimals that it shows."""
        margin = OPENING_LIMIT_MARGIN if self.is_buy else -OPENING_LIMIT_MARGIN
        return max(round(self.average_price * (1 + margin) / _CENT), 1) * _CENT

    def is_worse_than(self, limit_price: int) -> bool:
        """Compares the exact average price, not the rounded one."""
        paid, limit = self.amount * (PRICE_UNIT // CREDIT), limit_price * self.shares
        return paid > limit if self.is_buy else paid < limit


@dataclass(frozen=True)
class Fresh:
    """The part of a holding bought since the latest settlement."""

    shares: int = 0
    cost: int = 0

    def after_selling(self, shares: int) -> "Fresh":
        sold = min(shares, self.shares)
        return Fresh(self.shares - sold, self.cost - self.cost_of(sold))

    def cost_of(self, shares: int) -> int:
        return self.cost * shares // self.shares if shares else 0


NOTHING_FRESH = Fresh()


def largest_buy(price: int) -> int:
    """The most shares that one order can buy: it may at most double the price."""
    return _DEPTH // 2 // price


def quote_buy(price: int, shares: int) -> Quote:
    cost = _round(_along_curve(price, -shares).copy_negate(), ROUND_CEILING)
    return Quote(True, shares, cost, _fee(cost), _nearest(price * _DEPTH, _DEPTH - shares * price))


def quote_sell(price: int, shares: int, fresh: Fresh = NOTHING_FRESH) -> Quote:
    """Fresh shares go first and bring no more than they cost, so a push within a day gains nothing."""
    proceeds = _along_curve(price, shares)
    if fresh_sold := min(shares, fresh.shares):
        with localcontext(_PRECISE):
            first = _along_curve(price, fresh_sold)
            proceeds = (proceeds - first) + min(first, Decimal(fresh.cost_of(fresh_sold)))
    amount = _round(proceeds, ROUND_FLOOR)
    return Quote(False, shares, amount, _fee(amount), _nearest(price * _DEPTH, _DEPTH + shares * price))


def affordable_shares(price: int, money: int) -> int:
    """The most shares whose cost and fee fit in an amount."""
    most = min(largest_buy(price), money * (PRICE_UNIT // CREDIT) // price)
    return bisect_right(range(1, most + 1), money, key=lambda shares: quote_buy(price, shares).total)


def shares_to_raise(price: int, money: int, held: int, fresh: Fresh = NOTHING_FRESH) -> int:
    """The fewest shares of a holding that bring an amount after the fee, or else all of them."""
    return bisect_left(range(held), money, key=lambda shares: quote_sell(price, shares, fresh).total)


def quote_at_limit(is_buy: bool, shares: int, limit_price: int) -> Quote:
    """The worst that a standing order can come to."""
    amount = shares * limit_price // (PRICE_UNIT // CREDIT)
    return Quote(is_buy, shares, amount, _fee(amount), limit_price)


def shares_at_limit(is_buy: bool, money: int, limit_price: int) -> int:
    """At a limit, the most shares that an amount buys, or the fewest that bring it."""

    def total(shares: int) -> int:
        return quote_at_limit(is_buy, shares, limit_price).total

    sizes = range(1, MAX_SHARES)
    return bisect_right(sizes, money, key=total) if is_buy else bisect_left(sizes, money, key=total) + 1


def settled_price(price: int, *, used_by: int, new_papers: int, window_papers: int) -> int:
    moved = price * (window_papers - new_papers) + 1000 * used_by * PRICE_UNIT
    return max(_nearest(moved, window_papers), LOWEST_SETTLED_PRICE)


def royalty(shares: int, *, used_by: int, window_papers: int) -> int:
    return shares * ROYALTY_FACTOR * CREDIT * used_by // window_papers


@lru_cache(maxsize=8192)  # every page values the reader's holdings, mostly at the same prices as the last
def _along_curve(price: int, shares_sold: int) -> Decimal:
    """D ln(1 + n p / D), in millionths."""
    with localcontext(_PRECISE):
        return (Decimal(_DEPTH + shares_sold * price) / _DEPTH).ln() * (DEPTH * CREDIT)


def _fee(amount: int) -> int:
    return _round(amount * FEE, ROUND_CEILING)


def _round(value: Decimal, rounding: str) -> int:
    return int(value.to_integral_value(rounding))


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
