"""A paper's terms: its words, their beginnings, pairs of words, its categories and its authors."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse

from papers.picks.engine.stop_words import STOP_WORDS
from papers.picks.engine.vectors import Integers, Vectors
from papers.search.folding import plain_words, regular_stems

TITLE_COUNTS = 2.5  # times
BEGINNING = 5  # letters, which "quantize" shares with "quantization"
LONGEST_TEXT = 5000
FIRST_AUTHORS, LAST_AUTHORS = 4, 2  # or a collaboration's names would drown its abstract
_NOT_PROSE = re.compile(r"https?://\S+|\\[a-zA-Z]+")
_VARIABLE = re.compile(r"\b[a-z](?:[₀-₉]|_[a-z0-9])\b")  # x₁ or a_n, but not H₀ or T_c


class Text(NamedTuple):
    title: str
    abstract: str = ""
    authors: Sequence[str] = ()
    categories: Sequence[str] = ()


class Kind(IntEnum):
    """Kept in the lowest bits of a term's hash."""

    WORD = 0
    BEGINNING = 1
    PAIR = 2
    CATEGORY = 3
    AUTHOR = 4


_KIND_BITS = 7
_HASH_BITS = 0xFFFF_FFFF ^ _KIND_BITS


def kinds_of(terms: Integers) -> Integers:
    return terms & _KIND_BITS


def term_of(text: str, kind: Kind) -> int:
    return crc32(text.encode()) & _HASH_BITS | kind


class _Hashes(dict[str, int]):
    """A stem's own hash, below that of its beginning. 0 for a word that says nothing."""

    def __missing__(self, stem: str) -> int:
        if len(self) >= 100_000:
            self.clear()
        found = 0
        if len(stem) > 1 and not stem.isdigit() and stem not in STOP_WORDS:
            found = term_of(stem[:BEGINNING], Kind.BEGINNING) << 32 | term_of(stem, Kind.WORD)
        self[stem] = found
        return found


_HASHES = _Hashes()


def prose(text: str) -> str:
    text = text[:LONGEST_TEXT]
    if "_" in text or not text.isascii():
        text = _VARIABLE.sub(" ", text)
    return _NOT_PROSE.sub(" ", text) if "\\" in text or "://" in text else text


def word_terms(words: Sequence[str]) -> tuple[Integers, Integers, Integers]:
    """For each stem its term, its beginning's, and its pair's with the next; 0 where there is none."""
    both = np.fromiter(map(_HASHES.__getitem__, words), np.uint64, len(words))
    own, beginnings = both.astype(np.uint32), (both >> 32).astype(np.uint32)
    following = np.append(own[1:], np.uint32(0))[: len(own)]
    mixed = (own.astype(np.uint64) << 32 | following) * np.uint64(0x9E37_79B9_7F4A_7C15) >> 32
    pairs = mixed.astype(np.uint32) & _HASH_BITS | Kind.PAIR.value
    return own, beginnings, pairs * ((own > 0) & (following > 0))


def count_terms(texts: Sequence[Text]) -> Vectors:
    words: list[str] = []
    lengths, labels, label_rows = [], [], []
    for row, text in enumerate(texts):
        for field in (text.title, text.abstract):
            found = [*regular_stems(prose(field)), ""]  # the gap ends a pair
            words += found
            lengths.append(len(found))
        found_labels = _labels(text)
        labels += found_labels
        label_rows += [row] * len(found_labels)
    fields = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    counts = np.where(fields % 2, np.float32(1), np.float32(TITLE_COUNTS))
    terms = np.concatenate([*word_terms(words), np.array(labels, np.uint32)])
    rows = np.concatenate([*[fields // 2] * 3, np.array(label_rows, np.int32)])
    values = np.concatenate([*[counts] * 3, np.ones(len(labels), np.float32)])
    is_term = terms > 0
    distinct, columns = np.unique(terms[is_term], return_inverse=True)
    cells = (values[is_term], (rows[is_term], columns.astype(np.int32)))
    return Vectors(distinct, sparse.csr_array(cells, shape=(len(texts), len(distinct))))


def _labels(text: Text) -> list[int]:
    names = text.authors
    if len(names) > FIRST_AUTHORS + LAST_AUTHORS:
        names = [*names[:FIRST_AUTHORS], *names[-LAST_AUTHORS:]]
    people = [f"{parts[0]} {parts[-1]}" for parts in map(plain_words, names) if len(parts) > 1]
    return [
        *(term_of(code, Kind.CATEGORY) for code in text.categories),
        *(term_of(person, Kind.AUTHOR) for person in people),
    ]
