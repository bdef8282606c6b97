"""From a fit with each interest to one score."""

from collections.abc import Sequence

import numpy as np

from papers.picks.engine.lessons import NEWEST, OLDER, Lesson
from papers.picks.engine.vectors import Floats

DOUBT = 0.7  # papers: one or two may be chance
LEVELLING = 0.11  # more papers make for higher fits, which would drown a small interest
DESCRIPTION_COUNTS = 5  # papers: she asked for it
GOOD = 0.042  # the least score of a pick
GOOD_ON_A_TINY_SITE = 0.025  # where topics add little to a score


def standing(lesson: Lesson) -> int:
    return lesson.size + DESCRIPTION_COUNTS * bool(lesson.description)


def levelled(fits: Floats, sizes: Sequence[int]) -> Floats:
    """So that interests of any size can be compared."""
    papers = np.minimum(sizes, NEWEST + OLDER)
    scores: Floats = fits * papers / (papers + DOUBT) / papers**LEVELLING
    return scores
