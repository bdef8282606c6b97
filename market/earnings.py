"""Where a player's gain came from. Past holdings follow from the trades, so no row a day is kept for them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from accounts.models import User
from market import pricing
from market.constants import GRANT
from market.models import Trade, Transfer, Word, WordPrice
from market.portfolios import Portfolio


@dataclass(frozen=True)
class Royalty:
    """What one holding earned at one settlement."""

    day: date
    word: Word
    shares: int
    used_by: int
    amount: int


@dataclass(frozen=True)
class Gain:
    """Worth less the grant, in parts that add up to it."""

    price: int
    royalties: int
    fees: int  # negative: those paid, and those that selling everything would cost
    corrections: int

    @property
    def total(self) -> int:
        return self.price + self.royalties + self.fees + self.corrections


def royalties_of(user: User, *, since: date = date.min, word: Word | None = None) -> list[Royalty]:
    """Newest listing first."""
    own = Trade.objects.filter(player=user.pk, **({"word": word} if word else {}))
    trades = list(own.order_by("id").only("word", "side", "shares", "settlement"))
    if not trades:
        return []
    words = Word.objects.in_bulk({trade.word_id for trade in trades})
    prices = WordPrice.objects.filter(
        word__in=words, settlement__gt=trades[0].settlement_id, settlement__day__gte=since, used_by__gt=0
    ).order_by("settlement_id")
    trades.sort(key=lambda trade: -trade.settlement_id)
    held: Counter[int] = Counter()
    royalties = []
    for settlement, day, window_papers, word_id, used_by in prices.values_list(
        "settlement", "settlement__day", "settlement__window_papers", "word", "used_by"
    ):
        while trades and trades[-1].settlement_id < settlement:
            earlier = trades.pop()
            held[earlier.word_id] += earlier.share_change
        if shares := held[word_id]:
            amount = pricing.royalty(shares, used_by=used_by, window_papers=window_papers)
            royalties.append(Royalty(day, words[word_id], shares, used_by, amount))
    return sorted(royalties, key=lambda royalty: (royalty.day, royalty.amount), reverse=True)


def gain_of(user: User, portfolio: Portfolio) -> Gain:
    sums = dict(Transfer.objects.filter(player=user.pk).values_list("kind").annotate(Sum("amount")))
    royalties, corrections = sums.get(Transfer.Kind.ROYALTY, 0), sums.get(Transfer.Kind.REVERSAL, 0)
    fees = sums.get(Transfer.Kind.FEE, 0) - sum(position.sale.fee for position in portfolio.positions)
    return Gain(portfolio.worth - GRANT - royalties - fees - corrections, royalties, fees, corrections)
