"""Learning what each interest looks for, and judging papers by it. docs/picks.md explains the method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from papers.picks.engine.background import Background, Features
from papers.picks.engine.grouping import likeness
from papers.picks.engine.vectors import Floats, Integers, find, unit

RIDGE = 1.0
# Shares of the background, best first: the papers on an interest's subject, and those only in its field.
SUBJECT, FIELD = 0.0015, (0.003, 0.03)
SUBJECT_WEIGHT = 0.6
FIELD_WEIGHT = 1.0
FIELD_DAMPING = 120
TOPICS_WEIGHT = 0.055
TINY_SITE = 300  # papers: too few to tell which words are common
HIGHEST_FLOOR = 0.06
DISLIKES_AN_INTEREST = 20  # the nearest
DISLIKE_TARGET = -0.5
DISLIKE_BAR = 0.9
DISLIKE_WEIGHT = 0.5
CHECKED_FOR_DISLIKES = 400  # the best papers of a listing


@dataclass(frozen=True)
class Taste:
    """What a reader looks for. Each table has a column for each of her interests."""

    background: Background
    examples: Features
    groups: Sequence[Sequence[int]]  # each interest's rows among the examples
    disliked: Sequence[int]
    shared_weights: Floats  # a row for each of the background's terms
    rare_terms: Integers  # those of her examples that the background lacks
    rare_weights: Floats
    topics: Floats
    echoes: Floats  # a row for each paper of the background: what it would score for having taught itself
    floor: Floats  # what an unrelated paper scores, which is nothing unless the site is tiny

    def weights_of(self, terms: Integers) -> Floats:
        weights = np.zeros((len(terms), len(self.groups)), np.float32)
        tables = (self.background.papers.terms, self.shared_weights), (self.rare_terms, self.rare_weights)
        for known, table in tables:
            rows, is_found = find(terms, among=known)
            weights[is_found] = table[rows[is_found]]
        return weights


def learn(
    background: Background,
    examples: Features,
    groups: Sequence[Sequence[int]],
    *,
    disliked: Sequence[int] = (),
) -> Taste:
    shares = np.stack([_shares(examples, rows, disliked) for rows in groups], axis=1)
    own = unit((examples.words.matrix.T @ shares).T).T
    rows, is_shared = find(examples.words.terms, among=background.papers.terms)
    shared = np.zeros((len(background.papers.terms), len(groups)), np.float32)
    shared[rows[is_shared]] = own[is_shared]
    shared, echoes = _sharpened(background, shared)
    return Taste(
        background,
        examples,
        groups,
        disliked,
        shared,
        examples.words.terms[~is_shared],
        own[~is_shared],
        unit(shares.T @ examples.topics).T,
        echoes,
        _floor(background, shared),
    )


def _shares(examples: Features, rows: Sequence[int], disliked: Sequence[int]) -> Floats:
    """Each example's part in an interest, by ridge regression: near copies share one vote."""
    words = examples.words.matrix
    liked, against = list(rows), []
    if disliked:
        nearness = (words[list(disliked)] @ words[liked].T).sum(axis=1)
        against = [disliked[at] for at in np.argsort(-nearness)[:DISLIKES_AN_INTEREST] if nearness[at] > 0]
    taught = words[liked + against]
    kernel = (taught @ taught.T).toarray()
    targets = np.ones(len(kernel))
    targets[len(liked) :] = DISLIKE_TARGET * np.minimum(
        10 * kernel[len(liked) :, : len(liked)].max(axis=1), 1
    )
    shares = np.zeros(len(examples), np.float32)
    shares[liked + against] = np.linalg.solve(kernel + RIDGE * np.eye(len(kernel)), targets)
    return shares


def _sharpened(background: Background, weights: Floats) -> tuple[Floats, Floats]:
    """Add the words of the site's nearest papers, and play down those of the field around them."""
    papers, count = background.papers.matrix, len(background)
    nearest, first, last = (round(share * count) for share in (SUBJECT, *FIELD))
    first = max(first, 3)
    scores = papers @ weights
    sharpened, echoes = np.empty_like(weights), np.zeros_like(scores)
    for interest, own in enumerate(weights.T):
        order = np.argsort(-scores[:, interest])[:last]
        order = order[scores[order, interest] > 0]
        subject, field = papers[order[:nearest]], papers[order[first:]]
        usual = _mean(field, least=20)
        damping = 1 / (1 + FIELD_DAMPING * usual)
        added = SUBJECT_WEIGHT * _mean(subject, least=8)
        sharpened[:, interest] = (own + added - FIELD_WEIGHT * usual) * damping
        echoes[order[:nearest], interest] = (
            SUBJECT_WEIGHT * (subject.power(2) @ damping) / max(subject.shape[0], 8)
        )
    return sharpened, echoes


def _floor(background: Background, weights: Floats) -> Floats:
    if not 0 < len(background) < TINY_SITE:
        return np.zeros(weights.shape[1], np.float32)
    floor: Floats = np.clip(np.quantile(background.papers.matrix @ weights, 0.3, axis=0), 0, HIGHEST_FLOOR)
    return floor


def _mean(papers: sparse.csr_array, *, least: int) -> Floats:
    """Shrunk, if there are too few papers to trust."""
    count = papers.shape[0]
    mean: Floats = np.full(count, 1 / max(count, least), np.float32) @ papers
    return mean


def fit(taste: Taste, papers: Features, keys: Integers) -> Floats:
    """How well each paper fits each interest."""
    scores: Floats = papers.flat.matrix @ taste.weights_of(papers.flat.terms)
    rows, is_in_background = find(keys, among=taste.background.keys)
    scores[is_in_background] -= taste.echoes[rows[is_in_background]]
    scores += TOPICS_WEIGHT * papers.topics @ taste.topics - taste.floor
    if taste.disliked:
        best = np.argsort(-scores.max(axis=1))[:CHECKED_FOR_DISLIKES]
        scores[best] -= _aversion(taste, papers.take(best))[:, None]
    return scores


def _aversion(taste: Taste, papers: Features) -> Floats:
    """Grows as a paper is more like those that she dislikes than like any of her own."""
    alike = likeness(papers, taste.examples)
    liked = sorted({row for rows in taste.groups for row in rows})
    nearest_liked = np.sort(alike[:, liked], axis=1)[:, -3:].mean(axis=1, keepdims=True)
    excess = np.maximum(alike[:, list(taste.disliked)] - DISLIKE_BAR * np.maximum(nearest_liked, 0.08), 0)
    aversion: Floats = DISLIKE_WEIGHT * np.linalg.norm(excess, axis=1)
    return aversion
