"""Laying out charts, which templates/market/_chart.html draws.

Places are percentages of the plot, so that it stretches to any width while its text keeps one size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from market.amounts import show_number

MOST_STEPS = 5  # on the value axis
DATES_SHOWN = 3  # as many as fit on a phone


@dataclass(frozen=True)
class Reading:
    """One place along a chart. Without a day it is now."""

    day: date | None
    line: Decimal | None = None
    bar: Decimal | None = None
    beside: tuple[Decimal, ...] = ()  # on other lines, to compare the first with


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Column:
    left: str
    when: str
    line: str
    bar: str
    beside: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    value_ticks: list[Tick]
    date_ticks: list[Tick]
    line: str  # the points of a polyline
    line_end: tuple[str, str] | None
    bars: str  # a path
    columns: list[Column]
    column_width: str
    lines_beside: Sequence[str] = ()


def chart_of(readings: Sequence[Reading]) -> Chart | None:
    """Readings are evenly spaced, oldest first. Bars start from zero; a line alone need not."""
    values = [
        value for each in readings for value in (each.line, each.bar, *each.beside) if value is not None
    ]
    if not values:
        return None
    has_bars = any(reading.bar is not None for reading in readings)
    ticks = round_ticks(Decimal(0) if has_bars else min(values), max(values))
    decimals = max(0, -(ticks[1] - ticks[0]).normalize().adjusted())
    width = 100 / len(readings)

    def x(index: float) -> str:
        return f"{(index + 0.5) * width:.2f}"

    def y(value: Decimal) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    line = [(x(index), y(reading.line)) for index, reading in enumerate(readings) if reading.line is not None]
    others = range(max(len(reading.beside) for reading in readings))
    with_year = len({reading.day.year for reading in readings if reading.day}) > 1
    dated = sorted({round(step * (len(readings) - 1) / (DATES_SHOWN - 1)) for step in range(DATES_SHOWN)})
    return Chart(
        value_ticks=[Tick(y(tick), f"{tick:,.{decimals}f}") for tick in ticks],
        date_ticks=[Tick(x(index), _when(readings[index].day, with_year)) for index in dated],
        line=" ".join(",".join(point) for point in line),
        line_end=line[-1] if line else None,
        bars="".join(
            f"M{x(index - 0.38)} 100V{y(reading.bar)}H{x(index + 0.38)}V100z"
            for index, reading in enumerate(readings)
            if reading.bar
        ),
        columns=[
            Column(
                x(index - 0.5),
                _when(reading.day, with_year),
                _text(reading.line),
                _text(reading.bar),
                [_text(reading.beside[other] if reading.beside else None) for other in others],
            )
            for index, reading in enumerate(readings)
        ],
        column_width=f"{width:.2f}",
        lines_beside=[
            " ".join(
                f"{x(index)},{y(each.beside[other])}" for index, each in enumerate(readings) if each.beside
            )
            for other in others
        ],
    )


def sparkline_points(values: Sequence[int]) -> str:
    """The points of a polyline in a box of 100 by 30."""
    low, spread, steps = min(values), max(values) - min(values), max(len(values) - 1, 1)
    return " ".join(
        f"{100 * index / steps:.1f},{28 - 26 * (value - low) / spread if spread else 15:.1f}"
        for index, value in enumerate(values)
    )


def round_ticks(low: Decimal, high: Decimal) -> list[Decimal]:
    """Two or more multiples of 1, 2 or 5 times a power of ten, which enclose both values."""
    spread = max(high - low, high / 500, Decimal("0.04"))  # so that a flat line looks flat
    power = Decimal(10) ** (spread / MOST_STEPS).adjusted()
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * MOST_STEPS >= spread)
    first, last = math.floor(low / step), math.ceil(high / step)
    if first == last:
        first, last = max(first - 1, 0), last + 1
    return [step * multiple for multiple in range(first, last + 1)]


def _when(day: date | None, with_year: bool) -> str:
    if day is None:
        return "Now"
    return f"{day.day} {day:%b %Y}" if with_year else f"{day.day} {day:%b}"


def _text(value: Decimal | None) -> str:
    return "" if value is None else show_number(value)
