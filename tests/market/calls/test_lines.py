from datetime import date, timedelta

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from market import call_terms
from market.calls import lines
from market.constants import CREDIT
from papers.phrases.points import Point, pooled


def history_of(counts):
    return [Point(date(2025, 1, 1) + timedelta(day), *count) for day, count in enumerate(counts)]


listings = st.integers(0, 900).flatmap(lambda of: st.tuples(st.integers(0, of), st.just(of)))
histories = st.lists(listings, min_size=20, max_size=60).map(history_of)


def test_the_worked_example_has_a_line_of_5_37_which_22_papers_pass_and_21_do_not():
    uses = [2] * 24 + [1] * 16 + [3] * 8 + [2] * 7 + [4, 4, 4, 3, 3]
    assert (len(uses), sum(uses), sum(uses[-20:]), sum(uses[-5:])) == (60, 120, 56, 18)
    history = history_of((papers, 400) for papers in uses)
    line = lines.line_of(history)
    assert (str(call_terms.as_line(line)), lines.papers_expected(history, listings=10)) == ("5.37", 4000)
    assert call_terms.fewest_for_over(line=line, of=4000) == 22
    assert call_terms.most_for_under(line=line, of=4000) == 21


@given(histories)
def test_a_line_is_the_documented_formula_rounded(history):
    k = pooled(history).papers
    assume(k >= 30 and pooled(history[-5:]).of)
    u5, u20, u60 = (pooled(history[-last:]).per_thousand for last in (5, 20, 60))
    formula = (u60 + k / (k + 400) * (0.4 * (u5 - u60) + 0.2 * (u20 - u60))) * (1 - 2 / k)
    assert lines.line_of(history) / 100 == pytest.approx(formula, abs=0.00501)
    assert 0 < lines.line_of(history) < call_terms.LINE_UNIT


@given(histories)
def test_one_more_use_in_the_latest_listing_never_lowers_the_line_of_a_rising_phrase(history):
    *earlier, last = history
    rates = [pooled(history[-run:]).per_thousand for run in (5, 20, 60)]
    assume(pooled(history).papers >= 30 and last.papers < last.of and min(rates) == rates[-1])
    assert lines.line_of([*earlier, last._replace(papers=last.papers + 1)]) >= lines.line_of(history)


def test_an_archive_that_has_lately_had_no_papers_shows_no_move():
    assert lines.line_of(history_of([(4, 100)] * 25 + [(0, 0)] * 20)) == 3920


def test_the_home_archive_has_the_most_papers_and_not_the_highest_rate():
    few, many, none = history_of([(3, 3)]), history_of([(4, 900)]), history_of([(0, 9)])
    assert lines.home_archive({"gr-qc": few, "math": many, "cs": many}) == "cs"
    assert lines.home_archive({"cs": none}) is None


@given(st.integers(1, 99_999), st.integers(1, 20_000), st.data())
def test_the_papers_that_a_ticket_names_are_those_that_decide(line, of, data):
    over, under = call_terms.fewest_for_over(line=line, of=of), call_terms.most_for_under(line=line, of=of)
    papers = data.draw(st.sampled_from([over, over - 1, under, under + 1]))
    states = [call_terms.outcome(side=side, line=line, papers=papers, of=of) for side in ("over", "under")]
    assert states == (
        ["won", "lost"] if papers >= over else ["lost", "won"] if papers <= under else ["tied"] * 2
    )


@pytest.mark.parametrize(
    ("state", "paid"),
    [("won", 20.9), ("tied", 11), ("withdrawn", 11), ("void", 11), ("lost", 0), ("open", 0)],
)
def test_what_a_stake_of_11_pays(state, paid):
    assert call_terms.payout(state=state, stake=11 * CREDIT) == round(paid * CREDIT)
