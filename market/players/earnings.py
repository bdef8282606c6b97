"""Where a player's gain came from. Past holdings follow from the trades, so no row a day is kept for them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Case, F, QuerySet, Sum, When

from accounts.models import User
from market import pricing
from market.constants import GRANT
from market.models import Settlement, Side, Trade, Transfer, Word, WordPrice
from market.players.portfolios import Portfolio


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
    """A change of worth, in parts that add up to it."""

    price: int = 0
    royalties: int = 0
    fees: int = 0  # negative: those paid, and those that selling everything would cost
    corrections: int = 0

    @property
    def total(self) -> int:
        return self.price + self.royalties + self.fees + self.corrections

    def __sub__(self, other: "Gain") -> "Gain":
        return Gain(
            self.price - other.price,
            self.royalties - other.royalties,
            self.fees - other.fees,
            self.corrections - other.corrections,
        )


def total_of(gains: Collection[Gain]) -> Gain:
    return Gain(
        price=sum(gain.price for gain in gains),
        royalties=sum(gain.royalties for gain in gains),
        fees=sum(gain.fees for gain in gains),
        corrections=sum(gain.corrections for gain in gains),
    )


def royalties_of(
    user: User, *, since: date = date.min, until: date = date.max, word: Word | None = None
) -> list[Royalty]:
    """Newest listing first, and within a listing the largest first."""
    own = Trade.objects.filter(player=user.pk)
    changes = list(
        own.values_list("settlement", "word").annotate(change=_net("shares")).order_by("-settlement_id")
    )
    if word:  # not in SQL, which may then read every player's trades of the word
        changes = [change for change in changes if change[1] == word.id]
    if not changes:
        return []
    words = Word.objects.in_bulk({word_id for _, word_id, _ in changes})
    settlements = Settlement.objects.filter(id__gt=changes[-1][0], day__range=(since, until))
    settled = {
        key: (day, papers) for key, day, papers in settlements.values_list("id", "day", "window_papers")
    }
    if not settled:
        return []
    uses = WordPrice.objects.filter(
        word__in=words, settlement__gte=min(settled), settlement__lte=max(settled), used_by__gt=0
    ).order_by("settlement_id", "word_id")
    held: Counter[int] = Counter()
    royalties = []
    for settlement, word_id, used_by in uses.values_list("settlement", "word", "used_by"):
        while changes and changes[-1][0] < settlement:
            _, traded, change = changes.pop()
            held[traded] += change
        if shares := held[word_id]:
            day, window_papers = settled[settlement]
            amount = pricing.royalty(shares, used_by=used_by, window_papers=window_papers)
            royalties.append(Royalty(day, words[word_id], shares, used_by, amount))
    return sorted(royalties, key=lambda royalty: (royalty.day, royalty.amount), reverse=True)


def gain_of(user: User, portfolio: Portfolio) -> Gain:
    """Worth less the grant."""
    sums = Counter(dict(Transfer.objects.filter(player=user.pk).values_list("kind").annotate(Sum("amount"))))
    royalties = sums[Transfer.Kind.ROYALTY]
    corrections = sums[Transfer.Kind.REVERSAL] + sums[Transfer.Kind.FORFEIT]
    fees = sums[Transfer.Kind.FEE] - sum(position.sale.fee for position in portfolio.positions)
    return Gain(portfolio.worth - GRANT - royalties - fees - corrections, royalties, fees, corrections)


def gains_by_word(user: User, portfolio: Portfolio, royalties: Iterable[Royalty]) -> dict[int, Gain]:
    """By id, for every word that the player has ever traded, shares since sold included."""
    sales = {position.word.id: position.sale for position in portfolio.positions}
    return _gains(Trade.objects.filter(player=user.pk), sales, royalties)


def gains_at(user: User, settlement: Settlement, royalties: Iterable[Royalty]) -> dict[int, Gain]:
    """As `gains_by_word` stood just after a settlement, with only the royalties given."""
    trades = Trade.objects.filter(player=user.pk, settlement__lt=settlement.id)
    held = dict(trades.values_list("word").annotate(held=_net("shares")).filter(held__gt=0))
    prices = settlement.prices.filter(word__in=held).values_list("word", "price")
    return _gains(trades, {word: pricing.quote_sell(price, held[word]) for word, price in prices}, royalties)


def _gains(
    trades: QuerySet[Trade], sales: dict[int, pricing.Quote], royalties: Iterable[Royalty]
) -> dict[int, Gain]:
    earned: Counter[int] = Counter()
    for royalty in royalties:
        earned[royalty.word.id] += royalty.amount
    gains = {}
    for word, spent, fees in trades.values_list("word").annotate(spent=_net("amount"), fees=Sum("fee")):
        proceeds, fee_to_sell = (sales[word].amount, sales[word].fee) if word in sales else (0, 0)
        gains[word] = Gain(proceeds - spent, earned[word], -fees - fee_to_sell)
    return gains


def _net(field: str) -> Sum:
    """Buys less everything else."""
    return Sum(Case(When(side=Side.BUY, then=F(field)), default=-F(field)))
