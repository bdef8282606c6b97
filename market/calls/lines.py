"""The house's line on a phrase. Imports no Django. docs/calls.md gives the reasons for its constants."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from market.call_terms import LINE_UNIT
from papers.phrases.points import Point, pooled

HISTORY = 60  # listings
SHORT_RUN, LONG_RUN = 5, 20  # listings
SHORT_WEIGHT, LONG_WEIGHT = Fraction("0.4"), Fraction("0.2")
HALF_TRUSTED_AT = 400  # papers
MEAN_PAST_MEDIAN = 2  # papers


def home_archive(histories: Mapping[str, Sequence[Point]]) -> str | None:
    """The one with most of the phrase's papers, and of equals the first by name."""
    papers = {archive: pooled(history).papers for archive, history in histories.items()}
    return max(sorted(filter(papers.__getitem__, papers)), key=papers.__getitem__, default=None)


def line_of(history: Sequence[Point]) -> int:
    """From one archive's counts, oldest first."""
    whole = pooled(history)
    usual = Fraction(whole.papers, whole.of)

    def move(listings: int) -> Fraction:
        run = pooled(history[-listings:])
        return Fraction(run.papers, run.of) - usual if run.of else Fraction(0)

    trust = Fraction(whole.papers, whole.papers + HALF_TRUSTED_AT)
    mean = usual + trust * (SHORT_WEIGHT * move(SHORT_RUN) + LONG_WEIGHT * move(LONG_RUN))
    median = mean * (1 - Fraction(MEAN_PAST_MEDIAN, whole.papers))
    return math.floor(median * LINE_UNIT + Fraction(1, 2))


def papers_expected(history: Sequence[Point], *, listings: int) -> int:
    """The archive's new papers over the next listings, if they come as they have lately."""
    lately = history[-LONG_RUN:]
    return round(pooled(lately).of * listings / len(lately))
