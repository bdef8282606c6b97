"""A phrase's counts, by day and pooled over several. Imports no Django."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple


class Point(NamedTuple):
    day: date
    papers: int  # that use the phrase
    of: int  # new papers


class Period(NamedTuple):
    first: date
    last: date
    papers: int
    of: int

    @property
    def per_thousand(self) -> float:
        return 1000 * self.papers / self.of if self.of else 0


def pooled(points: Sequence[Point]) -> Period:
    """Papers are added up, and not rates averaged, so that a small day weighs little."""
    return Period(points[0].day, points[-1].day, sum(p.papers for p in points), sum(p.of for p in points))
