"""From a fit with each interest to one score."""

from collections.abc import Sequence

import numpy as np

from papers.picks.engine.lessons import NEWEST, OLDER, Lesson
from papers.picks.engine.scoring import TINY_SITE, Taste
from papers.picks.engine.vectors import Floats, Integers

DOUBT = 0.7  # papers: one or two may be chance
OBJECTION = 2  # a few dislikes sink a small interest, and only sharpen a large one
LEVELLING = 0.075  # more papers make for higher fits, which would drown a small interest
ASKED_FOR = 0.9  # the weight of an interest that she has only described: a few words make for low fits
OVERLAPS = (0.18, 0.5)  # from an interest that stands apart to one that is only a side of her subject
TOGETHER = 0.8  # the share of the latter's score that is the fit with all her papers
GOOD_FOR_WORDS = 0.1  # with typed interests alone, where sharing one word of two nearly gives as much
GOOD_ON_A_TINY_SITE = 0.04  # where topics add little to a score


def weights(taste: Taste, lessons: Sequence[Lesson]) -> Floats:
    """So that interests of any size can be compared. With several, the last is for all of them together."""
    sizes = [lesson.size + bool(lesson.description) for lesson in lessons]
    papers = np.clip([*sizes, sum(sizes)][: len(taste.groups)], 1, NEWEST + OLDER)
    fullness = np.array([taste.examples.fullness(rows) for rows in taste.groups])
    found = papers / (papers + DOUBT / fullness**2) / papers**LEVELLING
    for at, lesson in enumerate(lessons):
        if lesson.description:
            found[at] += (ASKED_FOR - found[at]) / papers[at] ** 0.5
    found *= papers / (papers + OBJECTION * taste.objections / papers**0.5)
    relative: Floats = (found / found.max()).astype(np.float32)
    return relative


def least_score(taste: Taste, lessons: Sequence[Lesson]) -> float:
    """Of a pick. Titles alone make for low fits."""
    if len(taste.background) < TINY_SITE:
        return GOOD_ON_A_TINY_SITE
    if not any(lesson.size for lesson in lessons):
        return GOOD_FOR_WORDS
    least: float = taste.settings.good * taste.examples.fullness(taste.groups[-1]) ** 0.5
    return least


def leanings(overlaps: Floats) -> Floats:
    """How far each interest is judged by her papers as a whole: not at all, if it stands apart from them."""
    shares: Floats = np.interp(overlaps, OVERLAPS, (0, TOGETHER))
    return shares


def merged(fits: Floats, leaning: Floats) -> tuple[Floats, Integers]:
    """From weighted fits: each paper's score, and the interest that it fits best."""
    own, together = fits[:, : len(leaning)], fits[:, -1:]
    scores = ((1 - leaning) * own + leaning * together).max(axis=1)
    return np.maximum(scores, together[:, 0]), own.argmax(axis=1)
