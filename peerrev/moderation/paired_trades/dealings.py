"""Each player’s trades of a word between two settlements, summed, so that splitting hides nothing."""

from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, FloatField, Q, Sum
from django.db.models.functions import Cast

from market.constants import CREDIT
from market.models import Settlement, Side, Trade

LISTINGS = 60
SIZEABLE = 1000  # credits, which move a price by 0.1%
_MOMENT = attrgetter("moment")


class Dealing(NamedTuple):
    moment: float  # the mean id of its trades, weighted by amount: a clock that ticks with trading
    settlement: int
    word: int
    player: int
    amount: int
    is_sold_back: bool = False  # a buy that was mostly undone before the next listing


def sizeable_dealings() -> tuple[list[Dealing], list[Dealing]]:
    """The buys and the sales of the latest listings, each in order."""
    settlements = list(Settlement.objects.order_by("-day").values_list("id", flat=True)[:LISTINGS])
    weight, buying, selling = Cast("amount", FloatField()) * F("id"), Q(side=Side.BUY), Q(side=Side.SELL)
    least = SIZEABLE * CREDIT
    sums = (
        Trade.objects.filter(settlement__gte=min(settlements, default=0))
        .values_list("settlement", "word", "player")
        .annotate(
            bought=Sum("amount", filter=buying, default=0),
            sold=Sum("amount", filter=selling, default=0),
            bought_weight=Sum(weight, filter=buying, output_field=FloatField()),
            sold_weight=Sum(weight, filter=selling, output_field=FloatField()),
        )
        .filter(Q(bought__gte=least) | Q(sold__gte=least))
    )
    buys, sales = [], []
    for settlement, word, player, bought, sold, bought_weight, sold_weight in sums.iterator():
        bought_at, sold_at = bought and bought_weight / bought, sold and sold_weight / sold
        # Shares bought since the settlement bring no more than they cost, so selling them gains from no push.
        undone = min(bought, sold) if bought_at < sold_at else 0
        if bought >= least:
            buys.append(Dealing(bought_at, settlement, word, player, bought, 2 * undone > bought))
        if sold - undone >= least:
            sales.append(Dealing(sold_at, settlement, word, player, sold - undone))
    return sorted(buys, key=_MOMENT), sorted(sales, key=_MOMENT)
