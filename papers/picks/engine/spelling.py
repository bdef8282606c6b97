"""From terms back to the words that a paper used for them."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from papers.picks.engine.stop_words import FILLERS
from papers.picks.engine.terms import Text, prose, word_terms
from papers.picks.engine.vectors import Floats
from papers.search.folding import regular_stems

PAIR_BONUS = 1.5  # "world model" says more than "world"
_WORD = re.compile(r"[^\W_]+|[^\w\s-]")  # a mark of punctuation counts, so that no pair spans one


@lru_cache(50_000)
def _stem(word: str) -> str:
    found = regular_stems(word)
    return found[0] if len(found) == 1 else ""


class Spellings:
    """The words and pairs of words of one paper. Of several spellings, the abstract's first is kept."""

    def __init__(self, text: Text) -> None:
        self._text = f"{prose(text.abstract)}. {prose(text.title)}"
        matches = list(_WORD.finditer(self._text))
        words, _, pairs = word_terms([_stem(match[0]) for match in matches])
        starts, ends = np.array([match.span() for match in matches], np.int16).T
        terms, first = np.unique(np.concatenate([words, pairs]), return_index=True)
        self.terms, first = terms[terms > 0], first[terms > 0]
        self._is_pair = first >= len(words)
        at = first % len(words)
        self._spans = np.stack([starts[at], ends[at + self._is_pair]], axis=1)

    def weighed(self, weights: Floats, *, most: int) -> list[tuple[float, str]]:
        """The heaviest, given a weight for each of `terms`."""
        weights = np.where(self._is_pair, PAIR_BONUS * weights, weights)
        best = np.argsort(-weights, kind="stable")[:most]
        spans = zip(weights[best].tolist(), self._spans[best].tolist(), strict=True)
        return [(weight, self._text[start:end]) for weight, (start, end) in spans if weight > 0]


def telling_words(weighed: Iterable[tuple[float, str]], *, count: int) -> list[str]:
    """The heaviest first, and none that repeats a word. A pair takes the place of its own word."""
    chosen: list[tuple[str, set[str]]] = []
    for _, spelling in sorted(weighed, key=lambda each: (-each[0], not each[1].islower(), each[1])):
        parts = {_stem(word)[:5] for word in _WORD.findall(spelling)}
        rivals = [at for at, (_, others) in enumerate(chosen) if parts & others]
        if not rivals and len(spelling) > 2 - spelling.isupper() and _stem(spelling) not in FILLERS:
            if len(chosen) == count:
                break
            chosen.append((spelling, parts))
        elif rivals and all(chosen[at][1] < parts for at in rivals):
            chosen[rivals[0]] = (spelling, parts)
            chosen = [each for at, each in enumerate(chosen) if at not in rivals[1:]]
    return [spelling for spelling, _ in chosen]
