"""How everybody bought, and how likely it is that one buyer met a seller by chance."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from peerrev.moderation.paired_trades.dealings import Dealing

NEAREST = 20  # a sale meets at most so many of the word's latest buyers
REACHES = (4, 16, 64, 256, math.inf)  # meanings of "just before", in buys of any word
SAME_HOURS = 3  # two people may simply trade in the same third of the day

Meeting = tuple[Dealing, Dealing]  # a buy and a sale


class Crowd:
    def __init__(self, buys: list[Dealing]) -> None:
        self.by_player = grouped(buys, attrgetter("player"))
        # Plain lists, in order, which are far quicker to search and count than dealings.
        self._moments = {
            settlement: [buy.moment for buy in group]
            for settlement, group in grouped(buys, attrgetter("settlement")).items()
        }
        self._by_word = {
            place: ([buy.moment for buy in group], [buy.player for buy in group])
            for place, group in grouped(buys, attrgetter("settlement", "word")).items()
        }

    def buyers_before(self, sale: Dealing) -> list[int]:
        moments, buyers = self._by_word.get((sale.settlement, sale.word), ([], []))
        end = bisect_left(moments, sale.moment)
        return buyers[max(0, end - NEAREST) : end]

    def meeting_tests(self, buyer: int, sales: list[Dealing]) -> Iterator[float]:
        """For each reach, the chance of meeting one seller's sales so often."""
        own = self.by_player[buyer]
        per_listing, per_word = Counter(buy.settlement for buy in own), Counter(buy.word for buy in own)
        sales = [sale for sale in sales if sale.settlement in per_listing]
        for reach in REACHES:
            met, chances = 0, []
            for sale in sales:
                buyers, of_any_word = self._within(reach, sale)
                met += buyer in buyers
                # A buy may land here by following the crowd, or by the buyer's taste for this word.
                by_taste = of_any_word * per_word[sale.word] / len(own)
                one_try = max(len(buyers), by_taste) / len(self._moments[sale.settlement])
                chances.append(1 - (1 - one_try) ** per_listing[sale.settlement])
            yield chance_of_at_least(met, chances)

    def timing_tests(self, shared: list[Meeting]) -> Iterator[float]:
        """For each reach, the chance of buying so close before, given that both chose the word that day."""
        gaps = []  # in buys, with the number of buys that day
        for buy, sale in shared:
            everyone = self._moments[sale.settlement]
            gaps.append(
                (bisect_left(everyone, sale.moment) - bisect_left(everyone, buy.moment), len(everyone))
            )
        for reach in REACHES:
            met = sum(0 < gap <= reach for gap, _ in gaps)
            yield (
                chance_of_at_least(met, [min(1, SAME_HOURS * reach / buys) for _, buys in gaps]) if met else 1
            )

    def _within(self, reach: float, sale: Dealing) -> tuple[list[int], int]:
        """The word's buyers in the stretch before a sale, and the number of buys of any word in it."""
        everyone = self._moments[sale.settlement]
        moments, buyers = self._by_word.get((sale.settlement, sale.word), ([], []))
        end, last = bisect_left(everyone, sale.moment), bisect_left(moments, sale.moment)
        nearest = bisect_left(everyone, moments[last - NEAREST]) if last > NEAREST else 0
        start = int(max(end - reach, nearest))
        return buyers[bisect_left(moments, everyone[start]) : last] if start < end else [], end - start


def chance_of_at_least(count: int, chances: list[float]) -> float:
    """Of independent events, each with its own chance."""
    at_least = [1.0] + [0.0] * count
    for chance in chances:
        for number in range(count, 0, -1):
            at_least[number] += (at_least[number - 1] - at_least[number]) * chance
    return at_least[count]


def grouped(dealings: list[Dealing], key: Callable[[Dealing], Any]) -> dict[Any, list[Dealing]]:
    groups = defaultdict(list)
    for dealing in dealings:
        groups[key(dealing)].append(dealing)
    return dict(groups)
