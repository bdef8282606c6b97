"""The words that the latest listing moved most. Settlement prices only, so a trade expires nothing."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest

from market.amounts import percent_change
from market.constants import LOWEST_BUYING_PRICE
from market.models import Settlement, Word, WordPrice
from papers.caching import remember

EACH_WAY = 5
SMALLEST_MOVE = Decimal("0.05")  # per cent; less would be shown as 0.0%


@dataclass(frozen=True)
class Mover:
    word: Word
    price: int
    change: Decimal


@dataclass(frozen=True)
class Movers:
    day: date | None
    risers: list[Mover]
    fallers: list[Mover]

    @property
    def in_turn(self) -> list[Mover]:
        """A riser, then a faller, so that a strip of any length has both."""
        return [mover for pair in zip_longest(self.risers, self.fallers) for mover in pair if mover]


def top_movers() -> Movers:
    return remember("movers", _top_movers)


def _top_movers() -> Movers:
    settlements = list(Settlement.objects.order_by("-day")[:2])
    if len(settlements) < 2:
        return Movers(None, [], [])
    latest, previous = settlements
    before = dict(previous.prices.values_list("word", "price"))
    # Below the lowest buying price, one paper is a large move, and nobody could act on it.
    settled = WordPrice.objects.filter(
        settlement=latest, price__gte=LOWEST_BUYING_PRICE, word__in=Word.objects.on_the_market()
    )
    moved = [
        Mover(row.word, row.price, change)
        for row in settled.select_related("word").order_by("word__slug")
        if (change := percent_change(before.get(row.word_id, row.price_before), row.price))
        and abs(change) >= SMALLEST_MOVE
    ]
    # All words that no paper used fall alike, and the dearest of them are the news.
    moved.sort(key=lambda mover: (-round(abs(mover.change), 1), -mover.price))
    return Movers(
        latest.day,
        [mover for mover in moved if mover.change > 0][:EACH_WAY],
        [mover for mover in moved if mover.change < 0][:EACH_WAY],
    )
