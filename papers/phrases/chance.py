"""What chance alone does to a phrase's counts. Imports no Django. benchmarks/phrases.py tries it on noise."""

import math
from collections.abc import Sequence
from itertools import pairwise

from papers.phrases.points import Period, Point, pooled

BAND_WIDTH = 1.96  # in standard errors, which holds the true rate 19 times in 20


def unevenness(points: Sequence[Point]) -> float:
    """How many times more the counts vary than if each paper used the phrase by a throw of dice.

    Papers come in bursts, as before a deadline. Neighbours are compared, so that a trend does not count.
    """
    rate = pooled(points).per_thousand / 1000
    if len(points) < 2 or rate in (0, 1):
        return 1
    steps = [(a.papers / a.of - b.papers / b.of) ** 2 / (1 / a.of + 1 / b.of) for a, b in pairwise(points)]
    return max(1, sum(steps) / len(steps) / (rate * (1 - rate)))


def band(period: Period, uneven: float) -> tuple[float, float]:
    """The rates, in 1,000 papers, that could have given these counts: Wilson's interval."""
    rate, slack = period.papers / period.of, BAND_WIDTH**2 * uneven / period.of
    middle, reach = rate + slack / 2, math.sqrt(slack * rate * (1 - rate) + slack**2 / 4)
    return max(0, 1000 * (middle - reach) / (1 + slack)), min(1000, 1000 * (middle + reach) / (1 + slack))


def surprise(before: Period, after: Period, uneven: float, listings: int) -> float:
    """The change in standard errors of a normal curve, and negative for a fall."""
    rate = (before.papers + after.papers) / (before.of + after.of)
    deviance = 2 * sum(
        seen * math.log(seen / expected)
        for period in (before, after)
        for seen, expected in [
            (period.papers, period.of * rate),
            (period.of - period.papers, period.of * (1 - rate)),
        ]
        if seen
    )
    # The unevenness is itself an estimate, so this is Student's t, turned normal by Wallace's formula.
    freedom = max(2 * (listings - 1) / 3, 1)
    size = math.sqrt(freedom * math.log1p(max(deviance, 0) / uneven / freedom))
    return math.copysign(
        size * (8 * freedom + 1) / (8 * freedom + 3), after.per_thousand - before.per_thousand
    )
