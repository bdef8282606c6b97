"""Learning what each interest looks for, and judging papers by it. docs/picks.md explains the method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from papers.picks.engine.background import Background, Features
from papers.picks.engine.candidates import Candidates
from papers.picks.engine.contrast import contrast
from papers.picks.engine.neighbours import nearest_rows, thinning_out
from papers.picks.engine.settings import Settings, settings_for
from papers.picks.engine.vectors import Floats, Integers, Matrix, find, unit

LEAST_SUBJECT, LEAST_FIELD = 8, 20  # papers; fewer count for less
FIELD_PAPERS = 140
HELP_AT, HELP_POWER = 5, 0.3  # with more papers, an interest leans less on neighbours and topics
CONTRAST_SHARE = 0.3  # of the fit with all her papers
TINY_SITE = 300  # papers: too few to tell which words are common
HIGHEST_FLOOR = 0.06
DISLIKES_AN_INTEREST = 20  # the nearest
ON_THE_SUBJECT = 0.1  # the likeness to one of its papers from which a dislike counts in full


@dataclass(frozen=True)
class Taste:
    """What a reader looks for. Each table has a column for each of her interests."""

    background: Background
    settings: Settings
    examples: Features
    groups: Sequence[Sequence[int]]  # each interest's rows among the examples
    shared_weights: Floats  # a row for each of the background's terms
    rare_terms: Integers  # those of her examples that the background lacks
    rare_weights: Floats
    topics: Floats
    echoes: Floats  # a row for each paper of the background: what it would score for having taught itself
    objections: Floats  # how many disliked papers are on its subject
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
    """The last group is all her papers together, or her only interest."""
    settings = settings_for(len(groups[-1]) * examples.fullness(groups[-1]))
    columns, objections = zip(*(_shares(examples, rows, disliked, settings) for rows in groups), strict=True)
    shares = np.stack(columns, axis=1)
    own = unit((examples.words.matrix.T @ shares).T).T
    help_needed = np.array([(HELP_AT / max(len(rows), HELP_AT)) ** HELP_POWER for rows in groups], np.float32)
    rows, is_shared = find(examples.words.terms, among=background.papers.terms)
    terms, known, rare = rows[is_shared], own[is_shared], own[~is_shared]
    shared, echoes = _sharpened(background, terms, known, help_needed, settings)
    topics = unit(shares.T @ examples.topics).T * help_needed * settings.topics_weight
    if len(background) >= TINY_SITE:
        for table in shared, rare, topics, echoes:
            table[:, -1] *= 1 - CONTRAST_SHARE
        taught = np.flatnonzero(shares[:, -1])  # with the dislikes that count
        papers = examples.words.take(taught).over(background.papers.terms)
        targets = np.isin(taught, groups[-1]).astype(np.float32)
        weights, own_parts = contrast(background, papers, targets, terms, known[:, -1])
        shared[:, -1] += CONTRAST_SHARE * settings.contrast_scale * weights
        echoes[:, -1] += CONTRAST_SHARE * settings.contrast_scale * own_parts
    return Taste(
        background,
        settings,
        examples,
        groups,
        shared,
        examples.words.terms[~is_shared],
        rare,
        topics,
        echoes,
        np.array(objections, np.float32),
        _floor(background, shared),
    )


def _shares(
    examples: Features, rows: Sequence[int], disliked: Sequence[int], settings: Settings
) -> tuple[Floats, float]:
    """Each example's part in an interest, by ridge regression, and the interest's objections.

    A disliked paper should score nothing. Any less, and near misses would turn a small interest inside out.
    """
    words = examples.words.matrix
    liked, against = list(rows), []
    if disliked:
        nearness = (words[list(disliked)] @ words[liked].T).sum(axis=1)
        against = [disliked[at] for at in np.argsort(-nearness)[:DISLIKES_AN_INTEREST] if nearness[at] > 0]
    kernel = _products(words, liked + against)
    targets = np.arange(len(kernel)) < len(liked)
    shares = np.zeros(len(examples), np.float32)
    shares[liked + against] = np.linalg.solve(kernel + settings.ridge * np.eye(len(kernel)), targets)
    closeness = kernel[len(liked) :, : len(liked)].max(axis=1)
    return shares, float((np.minimum(closeness / ON_THE_SUBJECT, 1) ** 2).sum())


def _products(matrix: Matrix, rows: Sequence[int]) -> Floats:
    """Of each of those rows with each. For so few, SciPy's product takes longer to set up than to run."""
    cells = [slice(*matrix.indptr[row : row + 2]) for row in rows]
    terms, columns = np.unique(np.concatenate([matrix.indices[each] for each in cells]), return_inverse=True)
    dense = np.zeros((len(rows), len(terms)), np.float32)
    lines = np.repeat(np.arange(len(rows)), [each.stop - each.start for each in cells])
    dense[lines, columns] = np.concatenate([matrix.data[each] for each in cells])
    return dense @ dense.T


def _sharpened(
    background: Background, terms: Integers, weights: Floats, help_needed: Floats, settings: Settings
) -> tuple[Floats, Floats]:
    """Add the words of the site's nearest papers, and play down those of the field around them."""
    papers, interests = background.papers.matrix, weights.shape[1]
    sharpened = np.empty((interests, papers.shape[1]), np.float32)
    echoes = np.zeros((len(background), interests), np.float32)
    for interest, own in enumerate(weights.T):
        subject, field = _neighbours(background, terms, own, settings)
        usual, nearest = _mean(papers[field], least=LEAST_FIELD), papers[subject]
        borrowed = settings.subject_weight * help_needed[interest]
        wanted = borrowed * _mean(nearest, least=LEAST_SUBJECT)
        wanted[terms] += own
        damping = 1 / (1 + settings.field_damping * usual)
        sharpened[interest] = (wanted - usual) * damping
        nearest.data **= 2
        echoes[subject, interest] = borrowed * (nearest @ damping) / max(len(subject), LEAST_SUBJECT)
    return np.ascontiguousarray(sharpened.T), echoes


def _neighbours(
    background: Background, terms: Integers, weights: Floats, settings: Settings
) -> tuple[Integers, Integers]:
    """The rows of the background that are on the subject, and those that are only in its field."""
    shares = settings.subject, settings.field_start, settings.field_end
    nearest, first, last = (round(share * len(background)) for share in shares)
    order = nearest_rows(background, terms, weights, count=last if len(background) >= TINY_SITE else nearest)
    return order[:nearest], thinning_out(order, start=max(first, 3), most=FIELD_PAPERS)


def _floor(background: Background, weights: Floats) -> Floats:
    if not 0 < len(background) < TINY_SITE:
        return np.zeros(weights.shape[1], np.float32)
    floor: Floats = np.clip(np.quantile(background.papers.matrix @ weights, 0.3, axis=0), 0, HIGHEST_FLOOR)
    return floor


def _mean(papers: Matrix, *, least: int) -> Floats:
    count = papers.shape[0]
    mean: Floats = np.full(count, 1 / max(count, least), np.float32) @ papers
    return mean


def fit(taste: Taste, papers: Candidates, keys: Integers) -> Floats:
    """How well each paper fits each interest."""
    scores: Floats = papers.shared @ taste.shared_weights
    rare, is_used = find(taste.rare_terms, among=papers.features.words.terms)
    scores += papers.by_term[rare[is_used]].T @ taste.rare_weights[is_used]
    rows, is_in_background = find(keys, among=taste.background.keys)
    scores[is_in_background] -= taste.echoes[rows[is_in_background]]
    scores += papers.features.topics @ taste.topics - taste.floor
    return scores
