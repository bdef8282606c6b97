"""How everybody bought, and how likely it is that one buyer met a seller by chance."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import NamedTuple

from peerrev.desk.paired_trades.dealings import Dealing

NEAREST = 20  # a sale is paired with at most so many of the word's latest buyers
REACHES = (4, 16, 64, 256, math.inf)  # meanings of "just before", in buys of any word
SAME_HOURS = 3  # two people may simply trade in the same third of the day


class Lead(NamedTuple):
    """What led up to a sale."""

    sale: Dealing
    buys: list[Dealing]  # of its word, the latest last
    is_cut_short: bool  # there were earlier ones still


class Crowd:
    def __init__(self, buys: list[Dealing]) -> None:
        self.by_player = grouped(buys, attrgetter("player"))
        self.by_listing = grouped(buys, attrgetter("settlement"))
        self.by_word = grouped(buys, attrgetter("settlement", "word"))

    def lead_up_to(self, sale: Dealing) -> Lead:
        buys = self.by_word.get((sale.settlement, sale.word), [])
        end = bisect_left(buys, sale)
        return Lead(sale, buys[max(0, end - NEAREST) : end], end > NEAREST)

    def meeting_tests(self, buyer: int, leads: list[Lead]) -> Iterator[tuple[float, float]]:
        """For each reach, the chance of meeting so often, and the number of meetings to be expected."""
        own = self.by_player[buyer]
        per_listing, per_word = Counter(buy.settlement for buy in own), Counter(buy.word for buy in own)
        for reach in REACHES:
            met, chances = 0, []
            for sale, buys, is_cut_short in leads:
                if tries := per_listing[sale.settlement]:
                    everyone = self.by_listing[sale.settlement]
                    end = bisect_left(everyone, sale)
                    start = int(max(end - reach, bisect_left(everyone, buys[0]) if is_cut_short else 0))
                    within = buys[bisect_left(buys, everyone[start]) :] if start < end else []
                    met += any(buy.player == buyer for buy in within)
                    # A buy may land here by following the crowd, or by the buyer's taste for this word.
                    by_taste = (end - start) * per_word[sale.word] / len(own)
                    one_try = max(len(within), by_taste) / len(everyone)
                    chances.append(1 - (1 - one_try) ** tries)
            yield chance_of_at_least(met, chances), sum(chances)

    def timing_tests(self, buyer: int, leads: list[Lead]) -> Iterator[float]:
        """For each reach, the chance of buying so close before, given that both chose the word that day."""
        own = {(buy.settlement, buy.word): buy for buy in self.by_player[buyer]}
        gaps = []  # in buys, with the number of buys that day
        for sale, _, _ in leads:
            if buy := own.get((sale.settlement, sale.word)):
                everyone = self.by_listing[sale.settlement]
                gaps.append((bisect_left(everyone, sale) - bisect_left(everyone, buy), len(everyone)))
        for reach in REACHES:
            met = sum(0 < gap <= reach for gap, _ in gaps)
            yield chance_of_at_least(met, [min(1, SAME_HOURS * reach / buys) for _, buys in gaps])


def chance_of_at_least(count: int, chances: list[float]) -> float:
    """Of independent events, each with its own chance."""
    at_least = [1.0] + [0.0] * count
    for chance in chances:
        for number in range(count, 0, -1):
            at_least[number] += (at_least[number - 1] - at_least[number]) * chance
    return at_least[count]


def grouped(dealings: list[Dealing], key: Callable[[Dealing], Hashable]) -> dict[Hashable, list[Dealing]]:
    groups = defaultdict(list)
    for dealing in dealings:
        groups[key(dealing)].append(dealing)
    return dict(groups)
