"""How many new papers use a phrase. Each counts once, under its primary category; hidden ones do not."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from papers.caching import remember
from papers.edition import Topic
from papers.phrases.census import NewPapers, category_codes, new_papers, which_use
from papers.phrases.days import charted_days, complete_days
from papers.phrases.points import Point
from papers.phrases.subjects import archive_of, belongs
from papers.search.phrases import AbstractPhrase
from papers.taxonomy import Subject

_POINTS_A_WEIGHT = 30


class _Marked(NamedTuple):
    """The new papers of some days, in columns."""

    keys: NDArray[np.int64]
    edges: list[int]  # where each day begins, and where the last ends
    categories: NDArray[np.uint16]
    uses: NDArray[np.bool_]


def points_of(phrase: AbstractPhrase, subject: Subject | None = None) -> list[Point]:
    """One for each charted day, oldest first. No subject means all of arXiv."""

    def count() -> list[Point]:
        marked = _mark(phrase, _charted_papers(days))
        return _points(days, marked, _categories_in(subject)[marked.categories])

    days = charted_days().all
    key, weight = ("phrase", phrase.key, subject), 1 + len(days) // _POINTS_A_WEIGHT
    return remember(key, count, weight=weight, depends_on=[Topic.PAPERS])


def points_by_archive(phrase: AbstractPhrase, days: Sequence[date] | None = None) -> dict[str, list[Point]]:
    """For each archive with papers then, a point on each of these days, or on each complete listing.

    Papers whose day is only estimated never count here.
    """
    days = complete_days() if days is None else days
    papers = new_papers(days)
    marked = _mark(phrase, [papers[day].stated() for day in days])
    archives = np.array([archive_of(code) for code in category_codes()])
    present = sorted({str(archives[category]) for category in np.flatnonzero(np.bincount(marked.categories))})
    return {archive: _points(days, marked, (archives == archive)[marked.categories]) for archive in present}


def keys_counted(phrase: AbstractPhrase, subject: Subject | None, since: date, until: date) -> list[int]:
    """The very papers that `points_of` counts on these days, newest first."""
    marked = _mark(phrase, _charted_papers([day for day in charted_days().all if since <= day <= until]))
    return list(marked.keys[marked.uses & _categories_in(subject)[marked.categories]][::-1].tolist())


def _charted_papers(days: Sequence[date]) -> list[NewPapers]:
    papers, estimated = new_papers(days), set(charted_days().estimated)
    return [papers[day] if day in estimated else papers[day].stated() for day in days]


def _mark(phrase: AbstractPhrase, by_day: list[NewPapers]) -> _Marked:
    keys = np.concatenate([np.empty(0, np.int64), *(papers.keys for papers in by_day)])
    categories = np.concatenate([np.empty(0, np.uint16), *(papers.categories for papers in by_day)])
    edges = list(accumulate((len(papers.keys) for papers in by_day), initial=0))
    return _Marked(keys, edges, categories, which_use(keys, phrase))


def _categories_in(subject: Subject | None) -> NDArray[np.bool_]:
    return np.array([belongs(code, subject) for code in category_codes()], np.bool_)


def _points(days: Sequence[date], marked: _Marked, chosen: NDArray[np.bool_]) -> list[Point]:
    def by_day(papers: NDArray[np.bool_]) -> list[int]:
        return [int(np.count_nonzero(papers[start:stop])) for start, stop in pairwise(marked.edges)]

    return list(map(Point, days, by_day(chosen & marked.uses), by_day(chosen)))
