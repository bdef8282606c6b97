from datetime import date
from decimal import Decimal
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from market.charts import Reading, chart_of, round_ticks

values = st.decimals(min_value=0, max_value=10**8, places=3)


@given(values, values)
def test_ticks_are_few_and_even_and_enclose_the_values(one, another):
    low, high = sorted([one, another])
    ticks = round_ticks(low, high)
    assert 2 <= len(ticks) <= 7
    assert 0 <= ticks[0] <= low <= high <= ticks[-1]
    assert len({later - earlier for earlier, later in pairwise(ticks)}) == 1


@given(st.lists(values, min_size=1, max_size=30))
def test_a_line_stays_inside_the_plot_and_no_two_labels_are_alike(line):
    chart = chart_of([Reading(date(2025, 3, day), value) for day, value in enumerate(line, 1)])
    assert all(0 <= float(place) <= 100 for point in chart.line.split() for place in point.split(","))
    assert len({tick.label for tick in chart.value_ticks}) == len(chart.value_ticks)


def test_bars_start_from_zero_and_dates_across_new_year_have_their_year():
    chart = chart_of(
        [Reading(date(2024, 12, 31), bar=Decimal(90)), Reading(date(2025, 1, 2), bar=Decimal(100))]
    )
    assert [tick.label for tick in chart.value_ticks] == ["0", "20", "40", "60", "80", "100"]
    assert [tick.label for tick in chart.date_ticks] == ["31 Dec 2024", "2 Jan 2025"]
    assert chart.bars == "M6.00 100V10.00H44.00V100zM56.00 100V0.00H94.00V100z"


def test_no_values_make_no_chart():
    assert chart_of([]) is None
