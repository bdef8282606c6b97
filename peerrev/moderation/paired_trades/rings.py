"""The report: pairs gathered around their seller."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from market.models import Trade
from papers.caching import remember
from peerrev.moderation.paired_trades.dealings import sizeable_dealings
from peerrev.moderation.paired_trades.pairs import Pair, find_pairs

MOST_RINGS = 50
MOST_DOUBTFUL = 10
MOST_BUYERS = 30  # of one seller


@dataclass(frozen=True)
class Ring:
    seller: int
    pairs: list[Pair]  # the largest gain first

    @property
    def gain(self) -> int:
        return sum(pair.gain for pair in self.pairs)

    @property
    def words(self) -> list[int]:
        """The few that it used most."""
        uses = Counter(word for pair in self.pairs for word in pair.words)
        return [word for word, _ in uses.most_common(5)]


@dataclass(frozen=True)
class Findings:
    rings: list[Ring]
    doubtful: list[Ring]  # chance or a shared trend could explain these


def findings() -> Findings:
    """Kept until the next settlement, or until the number of trades has grown by about a thousandth."""
    last = Trade.objects.order_by("-id").values_list("id", flat=True).first() or 0
    step = 1 << max(0, last.bit_length() - 10)
    return remember(("paired trades", last - last % step), _find, weight=100)


def _find() -> Findings:
    pairs = sorted(find_pairs(*sizeable_dealings()), key=lambda pair: -pair.gain)
    return Findings(
        _rings([pair for pair in pairs if pair.stands_out])[:MOST_RINGS],
        _rings([pair for pair in pairs if not pair.stands_out])[:MOST_DOUBTFUL],
    )


def _rings(pairs: list[Pair]) -> list[Ring]:
    by_seller = defaultdict(list)
    for pair in pairs:
        by_seller[pair.seller].append(pair)
    return sorted(
        (Ring(seller, own[:MOST_BUYERS]) for seller, own in by_seller.items()), key=lambda ring: -ring.gain
    )
