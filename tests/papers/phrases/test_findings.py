import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers import schedule
from papers.phrases.charts import chart_of
from papers.phrases.findings import MOVES, Verdict, finding_of, sentence
from papers.phrases.points import Point
from papers.phrases.smoothing import smoothing_for

DAYS = schedule.weekdays(date(2005, 1, 3), date(2025, 12, 31))


def points(uses, of=1000):
    return [Point(day, count, of) for day, count in zip(DAYS, uses, strict=False)]


@pytest.mark.parametrize(
    ("uses", "said"),
    [
        ([5] * 8 + [10] * 8 + [20] * 8, "rose from 5.0 to 20.0 per 1,000 new papers"),
        ([20] * 8 + [10] * 8 + [0] * 8, "fell from 20.0 to 0 per 1,000"),
        ([5] * 8 + [30] * 8 + [6] * 8, "rose from 5.0 to 30.0 per 1,000 new papers, and then fell to 6.0"),
        ([30] * 8 + [5] * 8 + [30] * 8, "fell from 30.0 to 5.0 per 1,000 new papers, and then rose"),
        ([2] * 12 + [3] * 12, "going from 2.0 to 3.0 per 1,000 new papers could be chance"),
        ([2] * 21 + [60, 2, 2], "could be chance"),  # one conference's proceedings
        ([980] * 12 + [995] * 12, "barely moved"),
        ([0] * 20 + [2] * 4, "is in 8 of 24,000 new papers, and that is too few"),
        ([10, 50, 200], "it takes 6 listings"),
        ([0] * 24, "is in none of these 24,000 abstracts"),
    ],
)
def test_the_sentence_says_only_what_the_counts_show(uses, said):
    assert said in sentence({"it": finding_of(points(uses))})


def test_phrases_with_one_verdict_share_a_clause():
    rising, level = finding_of(points([5] * 12 + [30] * 12)), finding_of(points([5] * 24))
    assert sentence({"a": level, "b": rising, "c": level}) == (
        "“b” rose by more than chance explains; “a” and “c” showed no clear change."
    )


def test_more_papers_on_later_days_are_no_rise():
    growing = [Point(day, 5 * size, 500 * size) for size, day in enumerate(DAYS[:24], 1)]
    assert finding_of(growing).verdict is Verdict.UNCLEAR


@pytest.mark.parametrize("burstiness", [0, 0.4])
def test_noise_is_seldom_called_a_trend(burstiness):
    dice = random.Random(1)

    def day():
        mean = 30 * dice.lognormvariate(0, burstiness)
        return max(0, round(dice.gauss(mean, mean**0.5)))

    verdicts = [finding_of(points([day() for _ in range(25)])).verdict for _ in range(1000)]
    assert sum(verdict in MOVES for verdict in verdicts) <= 20


@pytest.mark.parametrize(
    ("listings", "each_point", "count"),
    [
        (1, "one listing", 1),
        (8, "3 listings in a row", 6),
        (25, "5 listings in a row", 21),
        (101, "a week", 20),
        (780, "a month", 36),
        (2608, "a quarter", 40),
        (len(DAYS), "a year", 21),
    ],
)
def test_smoothing_suits_the_range(listings, each_point, count):
    smoothing = smoothing_for(DAYS[:listings])
    assert (smoothing.name, [len(run) for run in smoothing.runs]) == (each_point, [count])


def test_a_line_does_not_cross_years_that_are_missing():
    assert len(smoothing_for(DAYS[:260] + DAYS[800:825]).runs) == 2


@given(
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=1, max_size=40),
    st.sampled_from([1, 4, 30, 130]),
)
def test_any_counts_stay_inside_the_plot_and_every_day_is_in_a_point(counts, step):
    given_points = [Point(day, min(pair), max(pair)) for day, pair in zip(DAYS[::step], counts, strict=False)]
    chart = chart_of({"it": given_points})
    assert (chart is None) == (not any(point.of for point in given_points))
    if chart:
        marks = chart.lines[0].marks
        assert all(
            0 < m.x < 100 and 0 <= m.band_top <= m.y + 1e-6 <= m.band_bottom + 2e-6 < 101 for m in marks
        )
        assert all(any(m.period.first <= day <= m.period.last for m in marks) for day in chart.days)
        assert chart.date_ticks and all(0 <= tick.at <= 100 for tick in chart.date_ticks)
