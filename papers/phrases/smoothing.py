"""Pooling listings into the points of a chart, as many as suit its range. Imports no Django."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

# The longest range in days that each unit serves, and the number of the unit that a day is in.
_CALENDAR: list[tuple[int, str, Callable[[date], int]]] = [
    (280, "a week", lambda day: (day.toordinal() - 1) // 7),
    (5 * 366, "a month", lambda day: 12 * day.year + day.month),
    (15 * 366, "a quarter", lambda day: 4 * day.year + (day.month - 1) // 3),
    (10**7, "a year", lambda day: day.year),
]
LONGEST_MOVING = 100  # days; up to here, a window moves along one listing at a time
LONGEST_PAUSE = 14  # days without a listing that a line may cross


@dataclass(frozen=True)
class Smoothing:
    name: str  # ends "Each point is …"
    runs: list[list[slice]]  # a line's unbroken parts, and in each the days of its points


def smoothing_for(days: Sequence[date]) -> Smoothing:
    """For one or more days, oldest first."""
    span = (days[-1] - days[0]).days
    if span <= LONGEST_MOVING:
        width = 5 if len(days) >= 15 else 3 if len(days) >= 6 else 1
        name = f"{width} listings in a row" if width > 1 else "one listing"
        return Smoothing(name, [_windows(run, width) for run in _runs(days, LONGEST_PAUSE)])
    longest, name, unit = next(each for each in _CALENDAR if span <= each[0])
    pause = max(LONGEST_PAUSE, min(longest // 50, 366))
    return Smoothing(name, [_units(run, [unit(day) for day in days]) for run in _runs(days, pause)])


def _runs(days: Sequence[date], pause: int) -> list[range]:
    breaks = [place for place in range(1, len(days)) if (days[place] - days[place - 1]).days > pause]
    return [range(start, stop) for start, stop in pairwise([0, *breaks, len(days)])]


def _windows(run: range, width: int) -> list[slice]:
    width = min(width, len(run))
    return [slice(start, start + width) for start in range(run.start, run.stop - width + 1)]


def _units(run: range, units: list[int]) -> list[slice]:
    """A scrap of a unit at either end joins its neighbour, or it would be the chart's wildest point."""
    starts = [next(places) for _, places in groupby(run, units.__getitem__)]
    edges = [*starts, run.stop]
    longest = max(stop - start for start, stop in pairwise(edges))
    if len(edges) > 2 and 2 * (edges[1] - edges[0]) < longest:
        del edges[1]
    if len(edges) > 2 and 2 * (edges[-1] - edges[-2]) < longest:
        del edges[-2]
    return [slice(start, stop) for start, stop in pairwise(edges)]
