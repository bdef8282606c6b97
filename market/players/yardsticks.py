"""Something to beat: imaginary players who spread their credits evenly over the whole market, or over
one field's words, and then only hold. They choose at the start, from what was known then.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from market.constants import FEE, LOWEST_BUYING_PRICE, PRICE_UNIT, ROYALTY_FACTOR
from market.models import Settlement, Word, WordPrice
from market.words.usage import words_of_field
from papers import taxonomy
from papers.caching import remember
from papers.edition import Topic

_FEE = float(FEE)  # no credits move here, so floats will do


@dataclass(frozen=True)
class Start:
    """Where a player and her yardsticks set out from: just after one listing had settled."""

    day: date
    worth: int
    is_in_cash: bool  # as a newcomer is, who has yet to pay the fee to buy


@dataclass(frozen=True)
class Yardstick:
    field: taxonomy.Subject | None  # None for the whole market
    words: int
    yields: dict[date, float]  # by later listing: royalties and a sale, for shares that cost one credit

    @property
    def name(self) -> str:
        return self.field.name if self.field else "The whole market"

    def worth_on(self, day: date, start: Start) -> int:
        if day not in self.yields:
            return start.worth
        # Worth is net of the fee to sell, so someone who is invested already has a little more in shares.
        return round(start.worth / (1 + _FEE if start.is_in_cash else 1 - _FEE) * self.yields[day])


def yardsticks_from(day: date) -> list[Yardstick]:
    """The whole market, and then each field that had words. None until a later listing has settled."""
    return remember(("yardsticks", day), lambda: _follow(day), weight=10, depends_on=[Topic.MARKET])


def _follow(start: date) -> list[Yardstick]:
    by_word = _yields_by_word(start)
    if not by_word:
        return []
    baskets: dict[taxonomy.Subject | None, set[int]] = {None: set(by_word)}
    for code, field in taxonomy.FIELDS.items():
        baskets[field] = by_word.keys() & words_of_field(code, through=start)
    return [
        Yardstick(field, len(words), _mean([by_word[word] for word in words]))
        for field, words in baskets.items()
        if words
    ]


def _mean(yields: list[dict[date, float]]) -> dict[date, float]:
    return {day: sum(each[day] for each in yields) / len(yields) for day in yields[0]}


def _yields_by_word(start: date) -> dict[int, dict[date, float]]:
    """For the words that could be bought at the start. One that is delisted stays at its last price."""
    later = list(Settlement.objects.filter(day__gt=start).order_by("day"))
    if not later:
        return {}
    costs = dict(WordPrice.objects.filter(settlement__day=start).values_list("word", "price"))
    costs.update(Word.objects.filter(opened_after=start).values_list("id", "opening_price"))
    settled: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    rows = WordPrice.objects.filter(settlement__gte=later[0].id)
    for word, key, price, used_by in rows.values_list("word", "settlement", "price", "used_by"):
        settled[word][key] = price, used_by
    yields: dict[int, dict[date, float]] = defaultdict(dict)
    for word, cost in costs.items():
        if cost < LOWEST_BUYING_PRICE or word not in settled:  # or it was delisted before the next listing
            continue
        price, royalties = cost, 0.0
        for settlement in later:
            price, used_by = settled[word].get(settlement.id, (price, 0))
            royalties += ROYALTY_FACTOR * PRICE_UNIT * used_by / settlement.window_papers
            yields[word][settlement.day] = (price * (1 - _FEE) + royalties) / cost
    return yields
