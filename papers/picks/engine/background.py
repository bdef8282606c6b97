"""What the site's recent papers teach about words: how rare each is, and which go together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from papers.picks.engine.terms import Kind, Text, count_terms, kinds_of
from papers.picks.engine.vectors import Floats, Integers, Matrix, Rows, Vectors, find, unit, with_values

WEIGHTS = {Kind.WORD: 1, Kind.BEGINNING: 0.6, Kind.PAIR: 0.8, Kind.CATEGORY: 1.6, Kind.AUTHOR: 0.6}
REPEATS_POWER = 0.7
RARITY_POWER = 1.2
FOCUS_DOUBT = 3  # papers
IN_PASSING = 0.85  # the focus below which a word is no subject's
MOST_TELLING = 1.3  # or a field's own name would crowd out all else
TOPICS = 128
ENOUGH_TOPICS = 64  # with fewer, unrelated papers look alike, so they count for less
PAPERS_A_TOPIC = 10  # at least
TOPIC_TERMS = 30_000  # the commonest
WHOLE_PAPER = 150  # terms, which most abstracts have; a title has about 25


@dataclass(frozen=True)
class Features:
    """Some papers, as the ranking sees them. No row is longer than 1."""

    words: Vectors
    topics: Floats

    def __len__(self) -> int:
        return len(self.words)

    def take(self, rows: Rows) -> "Features":
        return Features(self.words.take(rows), self.topics[np.asarray(rows, dtype=int)])

    def fullness(self, rows: Rows) -> float:
        """How much those say, on average: 1 with abstracts, and about 0.4 with titles alone."""
        terms = np.diff(self.words.matrix.indptr)[np.asarray(rows, dtype=int)]
        return float(np.sqrt(np.clip(terms / WHOLE_PAPER, 0.1, 1)).mean())


@dataclass(frozen=True, eq=False)
class Background:
    keys: Integers  # of its papers
    papers: Vectors  # flat, and only with terms that two of them use
    uses: Integers  # of each of those terms: how many papers have it
    focus: Floats  # and how much they make of it, beside other terms of its kind
    topic_terms: Integers
    topic_weights: Floats  # a row for each of those: latent semantic analysis

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def by_term(self) -> Matrix:
        return self.papers.matrix.T.tocsr()

    def features(self, texts: Sequence[Text]) -> Features:
        words = self.weigh(count_terms(texts))
        trust = min(1, self.topic_weights.shape[1] / ENOUGH_TOPICS) ** 0.5
        topics = trust * unit(words.over(self.topic_terms) @ self.topic_weights)
        return Features(words, topics)

    def weigh(self, counts: Vectors) -> Vectors:
        return _weighed(counts, self.uses_of(counts.terms), len(self))

    def uses_of(self, terms: Integers) -> Integers:
        uses: Integers = self._looked_up(terms, self.uses)
        return uses

    def telling(self, terms: Integers) -> Floats:
        """How well each would tell a reader what a paper is about. The ranking is better without this."""
        focus = self._looked_up(terms, self.focus)
        telling: Floats = np.where(focus < IN_PASSING, focus / 20, np.minimum(focus, MOST_TELLING))
        return telling

    def _looked_up(self, terms: Integers, table: NDArray[Any]) -> NDArray[Any]:
        """1 for a term that it does not know."""
        places, is_known = find(terms, among=self.papers.terms)
        values = np.ones(len(terms), table.dtype)
        values[is_known] = table[places[is_known]]
        return values

    def to_bytes(self) -> bytes:
        matrix, file = self.papers.matrix, BytesIO()
        np.savez(
            file,
            keys=self.keys,
            terms=self.papers.terms,
            values=matrix.data.astype(np.float16),
            columns=matrix.indices,
            starts=matrix.indptr,
            uses=self.uses,
            focus=self.focus,
            topic_terms=self.topic_terms,
            topic_weights=self.topic_weights.astype(np.float16),
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Background":
        with np.load(BytesIO(data), allow_pickle=False) as arrays:
            keys, terms = arrays["keys"], arrays["terms"]
            cells = (arrays["values"].astype(np.float32), arrays["columns"], arrays["starts"])
            papers = Vectors(terms, sparse.csr_array(cells, shape=(len(keys), len(terms))))
            weights = arrays["topic_weights"].astype(np.float32)
            return cls(keys, papers, arrays["uses"], arrays["focus"], arrays["topic_terms"], weights)


def build_background(
    keys: Sequence[int], batches: Iterable[Sequence[Text]], *, with_topics: bool = True
) -> Background:
    """Takes the papers' texts a batch at a time, which bounds its memory."""
    counted = [count_terms(batch) for batch in batches] or [count_terms([])]
    terms, uses = np.unique(
        np.concatenate([counts.terms[counts.matrix.indices] for counts in counted]), return_counts=True
    )
    terms, uses = terms[uses > 1], uses[uses > 1].astype(np.int32)
    focus = _focus(terms, uses, np.sum([counts.over(terms).sum(axis=0) for counts in counted], axis=0))
    topic_terms = np.sort(terms[np.argsort(-uses, kind="stable")[: TOPIC_TERMS if with_topics else 0]])
    rarities = Background(
        np.array(keys, np.int64), Vectors(terms, None), uses, focus, topic_terms, np.zeros((0, 0), np.float32)
    )
    for_topics, flat = [], []
    while counted:
        words = rarities.weigh(counted.pop(0))
        for_topics.append(words.over(topic_terms))
        flat.append(flattened(words).over(terms))
    topics = _topic_weights(sparse.vstack(for_topics, format="csr"))
    del for_topics
    papers = sparse.vstack(flat, format="csr")
    return Background(rarities.keys, Vectors(terms, papers), uses, focus, topic_terms, topics)


def _focus(terms: Integers, uses: Integers, counts: Floats) -> Floats:
    """A paper repeats its subject and has it in its title. It says "deduce" or "likely" only once."""
    kinds = kinds_of(terms)
    usual = (np.bincount(kinds, weights=counts) / np.maximum(np.bincount(kinds, weights=uses), 1))[kinds]
    focus: Floats = ((counts / usual + FOCUS_DOUBT) / (uses + FOCUS_DOUBT)).astype(np.float32)
    return focus


def _weighed(counts: Vectors, uses: Integers, papers: int) -> Vectors:
    """tf-idf"""
    by_kind = np.array([WEIGHTS[kind] for kind in Kind])[kinds_of(counts.terms)]
    weights = (np.log((papers + 2) / (uses + 1)) + 1) ** RARITY_POWER * by_kind
    matrix = counts.matrix
    return Vectors(counts.terms, with_values(matrix, matrix.data**REPEATS_POWER * weights[matrix.indices]))


def flattened(words: Vectors) -> Vectors:
    """Sharing many of an interest's terms then beats repeating one."""
    return Vectors(words.terms, with_values(words.matrix, np.sqrt(words.matrix.data)))


def _topic_weights(papers: Matrix) -> Floats:
    topics = min(TOPICS, papers.shape[0] // PAPERS_A_TOPIC, papers.shape[1])
    if topics < 2:
        return np.zeros((papers.shape[1], 0), np.float32)
    from sklearn.utils.extmath import randomized_svd  # a second to import, and needed only here

    _, strengths, directions = randomized_svd(papers, topics, n_iter=3, random_state=0)
    weights: Floats = directions.T / np.maximum(strengths, 1e-3) ** 0.3  # so the broadest count for less
    return np.ascontiguousarray(weights, np.float32)
