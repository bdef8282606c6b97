"""Finding the interests among a reader's papers, and keeping them as more arrive."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np
from scipy import sparse

from papers.picks.engine.background import Features
from papers.picks.engine.vectors import Floats

TOPICS_SHARE = 0.1
CLOSE = 0.075  # the mean likeness at which two groups are about one thing
MOST_GROUPS = 16
FEW = 10  # new papers; each may start a group, while many at once are sorted into fewer


@dataclass
class Group:
    rows: list[int]  # of the examples that stand for it
    size: int  # of all its papers
    is_settled: bool  # two such are never joined
    parts: list[int]  # the groups that it was made of, as they were given; the one that lives on is first


def likeness(some: Features, others: Features) -> Floats:
    words = (some.words.over(others.words.terms) @ others.words.matrix.T).toarray()
    both: Floats = words + TOPICS_SHARE * some.topics @ others.topics.T
    return both


def regroup(examples: Features, groups: Sequence[Group], new_rows: Sequence[int]) -> list[Group]:
    """The groups, with the new rows in them or in new ones. Give the rows newest first."""
    found = [Group(rows, len(rows), False, []) for rows in _clusters(examples, new_rows)]
    every = [*found, *(Group(list(g.rows), g.size, g.is_settled, list(g.parts)) for g in groups)]
    between = _mean_likeness(examples, [group.rows for group in every])
    papers = sum(group.size for group in every)
    most = MOST_GROUPS if len(new_rows) < FEW else min(max(isqrt(papers) - 1, 6), MOST_GROUPS)
    while pair := _next_to_join(every, between, most):
        keep, drop = sorted(pair, key=lambda at: _seniority(every[at]), reverse=True)
        kept, dropped = every[keep], every[drop]
        merged = np.average(between[[keep, drop]], axis=0, weights=[kept.size or 1, dropped.size or 1])
        between[keep] = between[:, keep] = merged
        kept.rows += dropped.rows
        kept.parts += dropped.parts
        kept.size += dropped.size
        between = np.delete(np.delete(between, drop, axis=0), drop, axis=1)
        del every[drop]
    return every


def overlaps(examples: Features, groups: Sequence[Sequence[int]]) -> Floats:
    """For each group, how like the others its papers are, as a share of how like one another they are."""
    between, sizes = _mean_likeness(examples, groups), np.array([len(rows) for rows in groups])
    own = between.diagonal()
    outside = (between @ sizes - own * sizes) / np.maximum(sizes.sum() - sizes, 1)
    pairs = own * sizes**2 - sizes * (1 + TOPICS_SHARE)  # without each paper's likeness to itself
    within = (np.maximum(pairs, 0) + 2 * CLOSE) / (sizes * (sizes - 1) + 2)
    shares: Floats = outside / within
    return shares


def _seniority(group: Group) -> tuple[bool, bool, int]:
    return group.is_settled, bool(group.parts), group.size


def _clusters(examples: Features, rows: Sequence[int]) -> list[list[int]]:
    if len(rows) < 3:
        return [[row] for row in rows]
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and one save does without

    new = examples.take(rows)
    distances = np.maximum(2 - likeness(new, new)[np.triu_indices(len(rows), 1)], 0)
    clusters: dict[int, list[int]] = {}
    for row, label in zip(rows, fcluster(linkage(distances, "average"), 2 - CLOSE, "distance"), strict=True):
        clusters.setdefault(label, []).append(row)
    return list(clusters.values())


def _mean_likeness(examples: Features, groups: Sequence[Sequence[int]]) -> Floats:
    shares = np.zeros((len(groups), len(examples)), np.float32)
    for at, rows in enumerate(groups):
        shares[at, list(rows)] = 1 / max(len(rows), 1)
    words, topics = sparse.csr_array(shares) @ examples.words.matrix, shares @ examples.topics
    between: Floats = (words @ words.T).toarray() + TOPICS_SHARE * topics @ topics.T
    return between


def _next_to_join(groups: Sequence[Group], between: Floats, most: int) -> tuple[int, int] | None:
    """The closest two, if they are close. Else, while there are too many, the smallest and its nearest."""
    is_settled = np.array([group.is_settled for group in groups], bool)
    if len(groups) < 2 or is_settled.all():
        return None
    allowed = np.where(np.outer(is_settled, is_settled), -np.inf, between)
    np.fill_diagonal(allowed, -np.inf)
    if allowed.max() >= CLOSE:
        return divmod(int(allowed.argmax()), len(groups))
    if len(groups) <= most:
        return None
    smallest = min(map(int, np.flatnonzero(~is_settled)), key=lambda at: (groups[at].size, -at))
    return smallest, int(allowed[smallest].argmax())
