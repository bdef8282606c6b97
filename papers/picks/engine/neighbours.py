"""Finding the papers of the background that are near an interest."""

import numpy as np

from papers.picks.engine.background import Background
from papers.picks.engine.vectors import Floats, Integers

SEARCHED_TERMS = 150  # of an interest, to find those papers by


def nearest_rows(background: Background, terms: Integers, weights: Floats, *, count: int) -> Integers:
    """The nearest first. `terms` are columns of the background."""
    heaviest = _highest(weights, SEARCHED_TERMS)
    return _highest(weights[heaviest] @ background.by_term[terms[heaviest]], count)


def thinning_out(rows: Integers, *, start: int, most: int) -> Integers:
    """Those from `start` on, and if they are too many, fewer and fewer further away."""
    if len(rows) - start <= most:
        return rows[start:]
    sample: Integers = rows[np.unique(np.geomspace(start, len(rows) - 1, most).astype(int))]
    return sample


def _highest(values: Floats, count: int) -> Integers:
    """Where the highest values above 0 are, in falling order."""
    places = np.flatnonzero(values > 0)
    if len(places) > count:
        places = places[np.argpartition(-values[places], count)[:count]]
    return places[np.argsort(-values[places], kind="stable")]
