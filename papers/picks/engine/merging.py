"""From a fit with each interest to one score."""

from collections.abc import Sequence

import numpy as np

from papers.picks.engine.lessons import NEWEST, OLDER, Lesson
from papers.picks.engine.vectors import Floats, Integers

DOUBT = 0.7  # papers: one or two may be chance
LEVELLING = 0.07  # more papers make for higher fits, which would drown a small interest
ASKED_FOR = 1.05  # the weight of an interest that she has only described: a few words make for low fits
TOGETHER = 0.25  # the share of a score that is the fit with all her interests as one
GOOD = 0.039  # the least fit of a pick
GOOD_ON_A_TINY_SITE = 0.025  # where topics add little to a fit


def weights(lessons: Sequence[Lesson]) -> Floats:
    """So that interests of any size can be compared. With several, the last is for all of them together."""
    found = [_weight(lesson.size, is_described=bool(lesson.description)) for lesson in lessons]
    together = [_weight(sum(lesson.size or 1 for lesson in lessons))] if len(lessons) > 1 else []
    return np.array(found + together, np.float32)


def _weight(size: int, *, is_described: bool = False) -> float:
    papers = min(size + is_described, NEWEST + OLDER)
    weight: float = papers / (papers + DOUBT) / papers**LEVELLING
    return weight + (ASKED_FOR - weight) / papers**0.5 if is_described else weight


def merged(fits: Floats) -> tuple[Floats, Floats, Integers]:
    """From weighted fits: each paper's score, its best fit, and the interest that it fits best."""
    best = fits.max(axis=1)
    interests = fits[:, : max(fits.shape[1] - 1, 1)].argmax(axis=1)
    return (1 - TOGETHER) * best + TOGETHER * fits[:, -1], best, interests
