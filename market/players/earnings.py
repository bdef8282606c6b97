"""Where a player's gain came from. Past holdings follow from the trades, so no row a day is kept for them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from datetime import date

from django.db.models import Case, F, QuerySet, Sum, When
from django.utils.text import get_text_list

from accounts.models import User
from market import pricing
from market.amounts import show_credits, to_cents
from market.constants import GRANT
from market.models import Call, Settlement, Side, Trade, Transfer, Word, WordPrice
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
    calls: int = 0  # winnings less the stakes of those decided; an open call is worth its stake

    @property
    def total(self) -> int:
        return self.price + self.royalties + self.fees + self.corrections + self.calls

    @property
    def parts(self) -> dict[str, int]:
        """By name, without those that are nothing, and rounded so that they add up as they are shown."""
        exact = {
            "Price changes": self.price,
            "Royalties": self.royalties,
            "Calls": self.calls,
            "Fees": self.fees,
            "Corrections": self.corrections,
        }
        parts = {name: to_cents(amount) for name, amount in exact.items()}
        # The odd cent goes to the one part that the statement does not have, or else to the largest.
        odd = "Price changes" if parts["Price changes"] else max(exact, key=lambda name: abs(exact[name]))
        parts[odd] += to_cents(self.total) - sum(parts.values())
        return {name: amount for name, amount in parts.items() if amount}

    @property
    def parts_in_words(self) -> str:
        """The largest first: "price changes cost you 150.44 and royalties brought you 5.44"."""
        parts = sorted(self.parts.items(), key=lambda part: -abs(part[1]))
        return get_text_list(
            [
                f"{name.lower()} {'brought' if amount > 0 else 'cost'} you {show_credits(abs(amount))}"
                for name, amount in parts
            ],
            "and",
        )

    def __sub__(self, other: "Gain") -> "Gain":
        return Gain(*(own - others for own, others in zip(astuple(self), astuple(other), strict=True)))


def total_of(gains: Collection[Gain]) -> Gain:
    return Gain(*map(sum, zip(*map(astuple, gains), strict=True)))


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
    calls = call_results(user)
    price = portfolio.worth - GRANT - royalties - fees - corrections - calls
    return Gain(price, royalties, fees, corrections, calls)


def call_results(user: User, *, after: int = 0, through: int | None = None) -> int:
    """What the calls decided between two settlements, given by id, paid beyond their stakes."""
    decided = Call.objects.filter(
        player=user.pk, state__in=[Call.State.WON, Call.State.LOST], ended_in__gt=after
    )
    if through:
        decided = decided.filter(ended_in__lte=through)
    return sum(call.payout - call.stake for call in decided.only("state", "stake"))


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
