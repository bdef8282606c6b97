"""Finding the pairs, and weighing each against chance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from market.constants import CREDIT, DEPTH
from peerrev.moderation.paired_trades.crowd import REACHES, Crowd, Meeting, grouped
from peerrev.moderation.paired_trades.dealings import Dealing

FEWEST_TIMES = 3
LEAST_SHARE = 0.25  # of the buyer's buys; a busy trader is just before everybody now and then
FALSE_ALARMS = 0.01  # shared among all the pairs that there could be, and all their tests
_PLAYER = attrgetter("player")


@dataclass(frozen=True)
class Pair:
    buyer: int
    seller: int
    meetings: int
    buys: int  # all the buyer's
    sold_back: int  # meetings after which the buyer sold before the next listing
    gain: int  # about what the buys added to the sales
    words: list[int]  # one for each meeting
    stands_out: bool


def find_pairs(buys: list[Dealing], sales: list[Dealing]) -> Iterator[Pair]:
    crowd, by_seller = Crowd(buys), grouped(sales, _PLAYER)
    line = FALSE_ALARMS / max(1, len(crowd.by_player) * len(by_seller) * 2 * len(REACHES))
    needed = {buyer: max(FEWEST_TIMES, LEAST_SHARE * len(own)) for buyer, own in crowd.by_player.items()}
    for seller, own in by_seller.items():
        if len(own) < FEWEST_TIMES:
            continue
        times = Counter(chain.from_iterable(map(crowd.buyers_before, own)))
        buyers = [buyer for buyer, count in times.items() if count >= FEWEST_TIMES and count >= needed[buyer]]
        sale_of = {(sale.settlement, sale.word): sale for sale in own}
        for buyer in buyers:
            if buyer != seller:
                shared = [
                    (buy, sale)
                    for buy in crowd.by_player[buyer]
                    if (sale := sale_of.get((buy.settlement, buy.word)))
                ]
                yield _weigh(crowd, shared, own, line)


def _weigh(crowd: Crowd, shared: list[Meeting], sales: list[Dealing], line: float) -> Pair:
    """`shared` has each time that both chose one word on one day, in whichever order they traded it."""
    buyer, seller = shared[0][0].player, sales[0].player
    meetings = [(buy, sale) for buy, sale in shared if buyer in crowd.buyers_before(sale)]
    sold_back = sum(buy.is_sold_back for buy, _ in meetings)
    # A trend's followers also meet its sellers too often, but they keep their shares and their own hours.
    stands_out = min(crowd.timing_tests(shared)) < line or (
        2 * sold_back >= len(meetings) and min(crowd.meeting_tests(buyer, sales)) < line
    )
    return Pair(
        buyer=buyer,
        seller=seller,
        meetings=len(meetings),
        buys=len(crowd.by_player[buyer]),
        sold_back=sold_back,
        # A buy of x credits raises the price by about x / DEPTH of itself.
        gain=sum(buy.amount * sale.amount for buy, sale in meetings) // (DEPTH * CREDIT),
        words=[sale.word for _, sale in meetings],
        stands_out=stands_out,
    )
