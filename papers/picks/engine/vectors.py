"""Sparse vectors whose columns are the hashes of terms, so that no vocabulary has to be agreed on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Rows = Sequence[int] | Integers
Matrix = Any  # a SciPy CSR array


@dataclass(frozen=True)
class Vectors:
    terms: Integers  # the hash of each column, rising
    matrix: Matrix  # a row for each paper

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    def take(self, rows: Rows) -> "Vectors":
        return Vectors(self.terms, self.matrix[np.asarray(rows, dtype=int)])

    def values_of(self, row: int, terms: Integers) -> Floats:
        """One paper's value for each of those terms."""
        cells = slice(*self.matrix.indptr[row : row + 2])
        places, is_found = find(terms, among=self.terms[self.matrix.indices[cells]])
        values = np.zeros(len(terms), np.float32)
        values[is_found] = self.matrix.data[cells][places[is_found]]
        return values

    def over(self, terms: Integers) -> Matrix:
        """The same rows with those columns. Any other term is left out."""
        columns, is_found = find(self.terms, among=terms)
        matrix = self.matrix
        kept = is_found[matrix.indices]
        starts = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr].astype(np.int32)
        parts = (matrix.data[kept], columns[matrix.indices[kept]], starts)
        return sparse.csr_array(parts, shape=(len(self), len(terms)))


def find(terms: Integers, *, among: Integers) -> tuple[Integers, NDArray[np.bool_]]:
    """Where each term stands in a rising array, and whether it is there at all."""
    if not len(among):
        return np.zeros(len(terms), np.int32), np.zeros(len(terms), bool)
    places = np.minimum(np.searchsorted(among, terms), len(among) - 1).astype(np.int32)
    return places, among[places] == terms


def with_values(matrix: Matrix, values: Floats) -> Matrix:
    """Other values in the same cells, and each row then scaled to a length of 1."""
    values = values.astype(np.float32, copy=False)
    squares = sparse.csr_array((values**2, matrix.indices, matrix.indptr), shape=matrix.shape)
    lengths = np.repeat(np.sqrt(squares.sum(axis=1)), np.diff(matrix.indptr))
    return sparse.csr_array((values / lengths, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled
