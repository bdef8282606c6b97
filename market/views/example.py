"""The example on "How it works", worked by the code that prices real trades."""

from dataclasses import dataclass

from market import pricing
from market.constants import PRICE_UNIT, WINDOW
from market.players.earnings import Gain

PRICE = 80 * PRICE_UNIT
SHARES = 50
NEW_PAPERS = 1000
USES = (120, 80, 40)  # the word catches on, holds steady, or fades


@dataclass(frozen=True)
class Outcome:
    used_by: int
    price: int
    gain: Gain


@dataclass(frozen=True)
class Example:
    price: int
    new_papers: int
    buy: pricing.Quote
    outcomes: list[Outcome]


def worked_example() -> Example:
    """Buy, hold through one listing, and sell."""
    buy, window_papers = pricing.quote_buy(PRICE, SHARES), NEW_PAPERS * WINDOW
    outcomes = []
    for used_by in USES:
        price = pricing.settled_price(
            buy.price_after, used_by=used_by, new_papers=NEW_PAPERS, window_papers=window_papers
        )
        royalty = pricing.royalty(SHARES, used_by=used_by, window_papers=window_papers)
        sale = pricing.quote_sell(price, SHARES)
        gain = Gain(price=sale.amount - buy.amount, royalties=royalty, fees=-buy.fee - sale.fee)
        outcomes.append(Outcome(used_by, price, gain))
    return Example(PRICE, NEW_PAPERS, buy, outcomes)
