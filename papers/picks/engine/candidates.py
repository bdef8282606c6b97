"""Papers that are to be judged. What is done to them here is done once, for all readers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from papers.picks.engine.background import Background, Features, flattened
from papers.picks.engine.terms import Kind, Text, count_terms, kinds_of
from papers.picks.engine.vectors import Matrix, Vectors

TITLE_STRESS = 0.22  # a title says what a paper is about, where an abstract may only mention it
PAIR_STRESS = 0.3


@dataclass(frozen=True)
class Candidates:
    features: Features
    shared: Matrix  # a row for each paper, with the background's columns
    by_term: Matrix  # a row for each term of `features.words`


def candidates(background: Background, texts: Sequence[Text]) -> Candidates:
    features = background.features(texts)
    terms, whole = features.words.terms, flattened(features.words).matrix
    whole.data *= 1 + PAIR_STRESS * (kinds_of(terms) == Kind.PAIR).astype(np.float32)[whole.indices]
    titles = flattened(background.weigh(count_terms([Text(text.title) for text in texts])))
    stressed = Vectors(terms, whole + TITLE_STRESS * titles.over(terms))
    return Candidates(features, stressed.over(background.papers.terms), stressed.matrix.T.tocsr())
