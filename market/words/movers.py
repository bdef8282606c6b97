"""The words that the latest listing moved most. Settlement prices only, so a trade expires nothing."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest

from market.amounts import percent_change
from market.constants import LOWEST_BUYING_PRICE
from market.models import Settlement, Word
from papers.caching import remember
from papers.edition import Topic

EACH_WAY = 5
SMALLEST_MOVE = Decimal("0.05")  # per cent; less would be shown as 0.0%


@dataclass(frozen=True)
class Mover:
    word: Word  # only its name and its slug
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
    return remember("movers", _top_movers, depends_on=[Topic.MARKET])


def _top_movers() -> Movers:
    settlements = list(Settlement.objects.order_by("-day")[:2])
    if len(settlements) < 2:
        return Movers(None, [], [])
    latest, previous = settlements
    before = dict(previous.prices.values_list("word", "price"))
    # Below the lowest buying price, one paper is a large move, and nobody could act on it.
    settled = latest.prices.filter(price__gte=LOWEST_BUYING_PRICE).exclude(word__state=Word.State.DELISTED)
    prices = settled.values_list("word", "word__slug", "word__name", "price_before", "price")
    moves = [
        (change, price, slug, name)
        for word, slug, name, opened_at, price in prices
        if (change := percent_change(before.get(word, opened_at), price)) and abs(change) >= SMALLEST_MOVE
    ]
    # All words that no paper used fall alike, and the dearest of them are the news.
    moves.sort(key=lambda move: (-round(abs(move[0]), 1), -move[1], move[2]))

    def first(direction: int) -> list[Mover]:
        found = [move for move in moves if move[0] * direction > 0][:EACH_WAY]
        return [Mover(Word(slug=slug, name=name), price, change) for change, price, slug, name in found]

    return Movers(latest.day, risers=first(+1), fallers=first(-1))
