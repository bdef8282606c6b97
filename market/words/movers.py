"""The words that the latest listing moved most. Settlement prices only, so a trade expires nothing."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest

from market.amounts import percent_change
from market.constants import LOWEST_BUYING_PRICE
from market.models import Settlement, Word
from market.words.usage import words_of_subject
from papers.caching import remember
from papers.edition import Topic
from papers.taxonomy import Subject

EACH_WAY = 5
IN_THE_STRIP = 6
SMALLEST_MOVE = Decimal("0.05")  # per cent; less would be shown as 0.0%


@dataclass(frozen=True)
class Mover:
    word: Word  # only its id, its name and its slug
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
        return _in_turn(self.risers, self.fallers)


def top_movers() -> Movers:
    return _each_way(*_all_movers())


def movers_for(*, held: Collection[str], watched: Iterable[Subject]) -> list[Mover]:
    """For the strip: a reader's holdings and her subjects' words in turn, and then anyone's."""
    day, movers = _all_movers()
    near = set[int]().union(*map(words_of_subject, watched)) if movers else set()
    own = [mover for mover in movers if mover.word.slug in held]
    nearby = [mover for mover in movers if mover.word.id in near and mover.word.slug not in held]
    preferred = [*_in_turn(own, _each_way(day, nearby).in_turn), *top_movers().in_turn]
    return list(dict.fromkeys(preferred))[:IN_THE_STRIP]


def _in_turn(first: list[Mover], second: list[Mover]) -> list[Mover]:
    return [mover for pair in zip_longest(first, second) for mover in pair if mover]


def _each_way(day: date | None, movers: list[Mover]) -> Movers:
    risers = [mover for mover in movers if mover.change > 0]
    fallers = [mover for mover in movers if mover.change < 0]
    return Movers(day, risers[:EACH_WAY], fallers[:EACH_WAY])


def _all_movers() -> tuple[date | None, list[Mover]]:
    """The latest listing's day, and its moves, the largest first."""
    return remember("movers", _find_movers, weight=20, depends_on=[Topic.MARKET])


def _find_movers() -> tuple[date | None, list[Mover]]:
    settlements = list(Settlement.objects.order_by("-day")[:2])
    if len(settlements) < 2:
        return None, []
    latest, previous = settlements
    before = dict(previous.prices.values_list("word", "price"))
    # Below the lowest buying price, one paper is a large move, and nobody could act on it.
    settled = latest.prices.filter(price__gte=LOWEST_BUYING_PRICE).exclude(word__state=Word.State.DELISTED)
    prices = settled.values_list("word", "word__slug", "word__name", "price_before", "price")
    movers = [
        Mover(Word(id=word, slug=slug, name=name), price, change)
        for word, slug, name, opened_at, price in prices
        if (change := percent_change(before.get(word, opened_at), price)) and abs(change) >= SMALLEST_MOVE
    ]
    # All words that no paper used fall alike, and the dearest of them are the news.
    movers.sort(key=lambda mover: (-round(abs(mover.change), 1), -mover.price, mover.word.slug))
    return latest.day, movers
