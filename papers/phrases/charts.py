"""Laying out a chart of phrases, for the page and the picture alike. Imports no Django.

Places are percentages of the plot, from its top left, so that it stretches while its text keeps one size.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from papers.phrases import chance
from papers.phrases.findings import Finding, finding_of, sentence
from papers.phrases.points import Period, Point, pooled
from papers.phrases.smoothing import Smoothing, smoothing_for

MOST_STEPS = 6  # on the value axis
MOST_DATES = 4  # as many as fit on a phone
HEADROOM = 1.5  # a band is cut off at this many times the highest point


class Mark(NamedTuple):
    period: Period
    x: float
    y: float
    band_top: float
    band_bottom: float


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True)
class Line:
    name: str
    finding: Finding
    runs: list[list[Mark]]  # its unbroken parts

    @property
    def marks(self) -> list[Mark]:
        return [mark for run in self.runs for mark in run]


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    days: list[date]
    each_point: str
    value_ticks: list[Tick]
    date_ticks: list[Tick]
    level: Tick | None  # a rate that is ruled across the chart

    @property
    def sentence(self) -> str:
        return sentence({line.name: line.finding for line in self.lines})

    @property
    def span(self) -> str:
        return span_name(self.days[0], self.days[-1])

    @property
    def is_blank(self) -> bool:
        return not any(line.finding.whole.papers for line in self.lines)

    def place_after(self, day: date) -> float | None:
        """Just before the first point that takes in a later listing, unless no point precedes it."""
        for before, after in pairwise(self.lines[0].marks):
            if before.period.last <= day < after.period.last:
                return (before.x + after.x) / 2
        return None


def chart_of(counts: Mapping[str, Sequence[Point]], *, level: float | None = None) -> Chart | None:
    """Each name's points are of the same days and papers. Nothing, if no day has any papers."""
    counts = {name: [point for point in points if point.of] for name, points in counts.items()}
    days = [point.day for point in next(iter(counts.values()))]
    if not days:
        return None
    smoothing = smoothing_for(days)
    banded = {name: _banded(points, smoothing) for name, points in counts.items()}
    everything = [each for runs in banded.values() for run in runs for each in run]
    highest = max(period.per_thousand for period, _, _ in everything)
    reach = min(max(high for _, _, high in everything), HEADROOM * highest)
    steps = _round_steps(max(reach, level or 0) or 1)
    x = _placing(days)

    def y(rate: float) -> float:
        return max(0, 100 * (1 - rate / steps[-1]))

    def mark(period: Period, low: float, high: float) -> Mark:
        return Mark(period, (x(period.first) + x(period.last)) / 2, y(period.per_thousand), y(high), y(low))

    return Chart(
        [
            Line(name, finding_of(counts[name]), [[mark(*each) for each in run] for run in runs])
            for name, runs in banded.items()
        ],
        days,
        smoothing.name,
        [Tick(y(step), f"{step:,g}") for step in steps],
        [Tick(x(day), label) for day, label in _named_days(days)],
        None if level is None else Tick(y(level), f"{level:.2f}"),
    )


def span_name(first: date, last: date) -> str:
    """3 Mar 2025, 3–7 Mar 2025, 3 Mar – 4 Apr 2025"""
    end = f"{last.day} {last:%b %Y}"
    if first.year != last.year:
        return f"{first.day} {first:%b %Y} – {end}"
    if first.month != last.month:
        return f"{first.day} {first:%b} – {end}"
    return end if first == last else f"{first.day}–{end}"


def _banded(points: Sequence[Point], smoothing: Smoothing) -> list[list[tuple[Period, float, float]]]:
    uneven = chance.unevenness(points)
    periods = [[pooled(points[days]) for days in run] for run in smoothing.runs]
    return [[(period, *chance.band(period, uneven)) for period in run] for run in periods]


def _placing(days: Sequence[date]) -> Callable[[date], float]:
    """True to time, but without weekends."""

    def weekdays_before(day: date) -> int:
        weeks, weekday = divmod(day.toordinal() - 1, 7)
        return 5 * weeks + min(weekday, 5)

    start = weekdays_before(days[0])
    length = weekdays_before(days[-1]) - start + 1
    return lambda day: 100 * (weekdays_before(day) - start + 0.5) / length


def _round_steps(high: float) -> list[float]:
    """From zero, in steps of 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(high / MOST_STEPS))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * MOST_STEPS >= high)
    return [step * multiple for multiple in range(math.ceil(high / step - 1e-9) + 1)]


def _named_days(days: Sequence[date]) -> list[tuple[date, str]]:
    first, last = days[0], days[-1]
    months = range(12 * first.year + first.month - (first.day == 1), 12 * last.year + last.month)
    if len(months) < MOST_DATES:
        return [(day, f"{day.day} {day:%b}") for day in days[len(days) // 10 :: len(days) // MOST_DATES + 1]]
    step = next((step for step in (1, 2, 3, 6, 12, 24, 60) if len(months) <= step * MOST_DATES), 120)
    starts = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return [(day, f"{day:%Y}" if step >= 12 else f"{day:%b %Y}") for day in starts]
