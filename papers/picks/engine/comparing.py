"""Comparing papers with one piece of text."""

from collections.abc import Mapping

import numpy as np

from papers.picks.engine.background import Background
from papers.picks.engine.grouping import TOPICS_SHARE, likeness
from papers.picks.engine.spelling import Spellings, telling_words
from papers.picks.engine.terms import Text, count_terms, prose, word_terms
from papers.search.folding import regular_stems


def telling_stems(background: Background, text: str, *, count: int) -> dict[str, float]:
    """With their weights, the heaviest first."""
    found = list(dict.fromkeys(regular_stems(prose(text))))
    vector = background.weigh(count_terms([Text("", text)]))
    weights = vector.values_of(0, word_terms(found)[0])
    return {
        found[at]: float(weights[at]) for at in np.argsort(-weights, kind="stable")[:count] if weights[at]
    }


def closest(
    background: Background, text: str, papers: Mapping[int, Text], *, least: float, limit: int
) -> list[tuple[int, float, list[str]]]:
    """Each paper's key, its likeness and the words that it shares, closest first."""
    keys, wanted = list(papers), background.features([Text("", text)])
    features = background.features([Text(each.title, each.abstract) for each in papers.values()])
    scores = likeness(wanted, features)[0] / (1 + TOPICS_SHARE)
    found, shared = [], 1 if len(regular_stems(text)) < 3 else 2
    for row in np.argsort(-scores, kind="stable")[:limit]:
        if scores[row] >= least:
            spellings = Spellings(papers[keys[row]])
            weights = wanted.words.values_of(0, spellings.terms)
            words = telling_words(spellings.weighed(weights, most=12), count=3)
            if len(regular_stems(" ".join(words))) >= shared:
                found.append((keys[row], min(float(scores[row]), 1), words))
    return found
