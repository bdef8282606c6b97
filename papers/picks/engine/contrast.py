"""A second opinion on a reader as a whole: what tells her papers from the site's others.

An interest looks for what is particular to its subject, which serves a broad reader badly.
"""

import numpy as np
from scipy import sparse

from papers.picks.engine.background import Background
from papers.picks.engine.neighbours import nearest_rows, thinning_out
from papers.picks.engine.vectors import Floats, Integers, Matrix

OTHERS = 100  # papers
OTHERS_FROM, OTHERS_TO = 0.006, 0.5  # shares of the background, best first: she may well like the nearest
RIDGE = 0.5


def contrast(
    background: Background, examples: Matrix, targets: Floats, terms: Integers, weights: Floats
) -> tuple[Floats, Floats]:
    """A weight for each term of the background, and what each of its papers scores for having taught them.

    `examples` have the background's columns. `terms` and `weights` are her interest so far.
    """
    near = nearest_rows(background, terms, weights, count=round(OTHERS_TO * len(background)))
    others = thinning_out(near, start=round(OTHERS_FROM * len(background)), most=OTHERS)
    papers = sparse.vstack([examples, background.papers.matrix[others]], format="csr")
    kernel = (papers @ papers.T).toarray()
    own = kernel.diagonal().copy()
    np.fill_diagonal(kernel, 1 + RIDGE)  # each is of length 1, with the terms that only it has
    shares = np.linalg.solve(kernel, np.pad(targets, (0, len(others))))
    found = shares @ papers
    echoes = np.zeros(len(background), np.float32)
    echoes[others] = (shares * own)[len(targets) :]
    length = max(float(np.linalg.norm(found)), 1e-9)
    return found / length, echoes / length
