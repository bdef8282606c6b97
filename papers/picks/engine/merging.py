"""From a fit with each interest to one score."""

from collections.abc import Sequence

import numpy as np

from papers.picks.engine.lessons import NEWEST, OLDER, Lesson
from papers.picks.engine.vectors import Floats, Integers

DOUBT = 0.7  # papers: one or two may be chance
LEVELLING = 0.07  # more papers make for higher fits, which would drown a small interest
ASKED_FOR = 0.9  # the weight of an interest that she has only described: a few words make for low fits
OVERLAPS = (0.18, 0.5)  # from an interest that stands apart to one that is only a side of her subject
TOGETHER = 0.8  # the share of the latter's score that is the fit with all her papers
GOOD = 0.039  # the least score of a pick
GOOD_ON_A_TINY_SITE = 0.025  # where topics add little to a score


def weights(lessons: Sequence[Lesson]) -> Floats:
    """So that interests of any size can be compared. With several, the last is for all of them together."""
    found = [_weight(lesson.size, is_described=bool(lesson.description)) for lesson in lessons]
    together = [_weight(sum(lesson.size or 1 for lesson in lessons))] if len(lessons) > 1 else []
    return np.array(found + together, np.float32)


def _weight(size: int, *, is_described: bool = False) -> float:
    papers = min(size + is_described, NEWEST + OLDER)
    weight: float = papers / (papers + DOUBT) / papers**LEVELLING
    return weight + (ASKED_FOR - weight) / papers**0.5 if is_described else weight


def leanings(overlaps: Floats) -> Floats:
    """How far each interest is judged by her papers as a whole: not at all, if it stands apart from them."""
    shares: Floats = np.interp(overlaps, OVERLAPS, (0, TOGETHER))
    return shares


def merged(fits: Floats, leaning: Floats) -> tuple[Floats, Integers]:
    """From weighted fits: each paper's score, and the interest that it fits best."""
    own, together = fits[:, : len(leaning)], fits[:, -1:]
    scores = ((1 - leaning) * own + leaning * together).max(axis=1)
    return np.maximum(scores, together[:, 0]), own.argmax(axis=1)
