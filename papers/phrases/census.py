"""Each day's new papers and their primary categories, kept in memory so that counting reads no rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, TextField
from numpy.typing import NDArray

from papers.caching import remember, remember_days
from papers.edition import Topic
from papers.models import Entry, Paper
from papers.records import DaySource, Kind
from papers.search import index
from papers.search.phrases import AbstractPhrase

_PAPERS_A_WEIGHT = 400  # take as much memory as one card
_CATEGORY_NUMBERS: dict[str, int] = defaultdict(count().__next__)  # given out as this process meets them


@dataclass(frozen=True)
class NewPapers:
    """One day's visible new papers, in the order of their keys."""

    keys: NDArray[np.int64]
    categories: NDArray[np.uint16]  # places in `category_codes()`
    is_estimated: NDArray[np.bool_]  # whether the paper is on this day only by its time of submission

    def stated(self) -> "NewPapers":
        if not self.is_estimated.any():
            return self
        kept = ~self.is_estimated
        return NewPapers(self.keys[kept], self.categories[kept], self.is_estimated[kept])


def category_codes() -> list[str]:
    return list(_CATEGORY_NUMBERS)


def new_papers(days: Sequence[date]) -> dict[date, NewPapers]:
    return remember_days("census", days, _read, weigh=lambda papers: 1 + len(papers.keys) // _PAPERS_A_WEIGHT)


def which_use(keys: NDArray[np.int64], phrase: AbstractPhrase) -> NDArray[np.bool_]:
    """The index is searched once for a phrase's chart, its line and the papers behind them."""
    using = remember(
        ("papers using", phrase.key),
        lambda: _keys_using(phrase),
        weight=lambda found: 1 + len(found) // _PAPERS_A_WEIGHT,
        depends_on=[Topic.PAPERS],
    )
    return _are_among(keys, using)


def _keys_using(phrase: AbstractPhrase) -> NDArray[np.int64]:
    """Plain SQL, since a common phrase has as many keys as the site, and they must not become Python's."""
    found = index.all_keys(phrase.condition)
    joined = "GROUP_CONCAT(id, ' ')" if connection.vendor == "sqlite" else "STRING_AGG(id::text, ' ')"
    with connection.cursor() as cursor:
        cursor.execute(f"WITH found (id) AS ({found.sql}) SELECT {joined} FROM found", found.params)
        return _searchable(cursor.fetchone()[0] or "")


class _Joined(Aggregate):
    """A group's values as one text, which crosses from the database many times sooner than rows do."""

    template = "GROUP_CONCAT(%(expressions)s, ' ')"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(%(expressions)s::text, ' ')")


def _read(days: Sequence[date]) -> dict[date, NewPapers]:
    entries = Entry.objects.visible().filter(day__in=days, kind=Kind.NEW).values_list("day")
    listed = {day: rest for day, *rest in entries.annotate(k=_Joined("paper_id"), c=_Joined("category"))}
    guessed = Paper.objects.filter(day__in=days, day_source=DaySource.ESTIMATE).values_list("day")
    estimated = dict(guessed.annotate(keys=_Joined("id")))
    found = {}
    for day in days:
        key_text, category_text = listed.get(day, ("", ""))
        keys, order = np.unique(_numbers(key_text), return_index=True)
        categories = np.fromiter(map(_CATEGORY_NUMBERS.__getitem__, category_text.split()), np.uint16)
        found[day] = NewPapers(keys, categories[order], _are_among(keys, _searchable(estimated.get(day, ""))))
    return found


def _searchable(text: str) -> NDArray[np.int64]:
    """In order, and with one more that is past every key."""
    return np.append(np.sort(_numbers(text), kind="stable"), index.NO_LIMIT)


def _are_among(keys: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.bool_]:
    """As `np.isin`, which takes thirty times as long."""
    return np.asarray(others[np.searchsorted(others, keys)] == keys)


def _numbers(text: str) -> NDArray[np.int64]:
    return np.fromstring(text, dtype=np.int64, sep=" ")
