"""Finding the pairs, and weighing each against chance."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from market.constants import CREDIT, DEPTH
from peerrev.desk.paired_trades.crowd import REACHES, Crowd, Lead, grouped
from peerrev.desk.paired_trades.dealings import Dealing

FEWEST_TIMES = 3
LEAST_SHARE = 0.25  # of the buyer's buys; a busy trader is just before everybody now and then
FALSE_ALARMS = 0.01  # shared among all the pairs that there could be


@dataclass(frozen=True)
class Pair:
    buyer: int
    seller: int
    meetings: list[tuple[Dealing, Dealing]]  # a buy, and the sale that followed it
    buys: int  # all the buyer's
    expected: float  # meetings, by chance
    stands_out: bool

    @property
    def gain(self) -> int:
        """About what the buys added to the sales: a buy of x credits raises the price by x / DEPTH."""
        return sum(buy.amount * sale.amount for buy, sale in self.meetings) // (DEPTH * CREDIT)

    @property
    def sold_back(self) -> int:
        return sum(buy.is_sold_back for buy, _ in self.meetings)


def find_pairs(buys: list[Dealing], sales: list[Dealing]) -> list[Pair]:
    crowd = Crowd(buys)
    sales_by_seller = grouped(sales, attrgetter("player"))
    comparisons = len(crowd.by_player) * len(sales_by_seller) * len(REACHES) * 2  # two tests
    pairs = []
    for seller, own_sales in sales_by_seller.items():
        if len(own_sales) < FEWEST_TIMES:
            continue
        leads = [crowd.lead_up_to(sale) for sale in own_sales]
        times = Counter(map(attrgetter("player"), chain.from_iterable(lead.buys for lead in leads)))
        for buyer, count in times.most_common():
            if count < FEWEST_TIMES:
                break
            if buyer != seller and count >= LEAST_SHARE * len(crowd.by_player[buyer]):
                meetings = [(buy, lead.sale) for lead in leads for buy in lead.buys if buy.player == buyer]
                pairs.append(_weigh(crowd, meetings, leads, line=FALSE_ALARMS / comparisons))
    return pairs


def _weigh(crowd: Crowd, meetings: list[tuple[Dealing, Dealing]], leads: list[Lead], line: float) -> Pair:
    """A trend’s followers also meet its sellers too often, but keep their shares and their own hours."""
    buyer, seller = meetings[0][0].player, meetings[0][1].player
    chance, expected = min(crowd.meeting_tests(buyer, leads))
    is_sold_back = 2 * sum(buy.is_sold_back for buy, _ in meetings) >= len(meetings)
    stands_out = (is_sold_back and chance < line) or min(crowd.timing_tests(buyer, leads)) < line
    return Pair(buyer, seller, meetings, len(crowd.by_player[buyer]), expected, stands_out)
