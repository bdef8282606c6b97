from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from papers import schedule
from papers.arxiv.blocks import day_of, find_blocks

WEEKDAYS = schedule.weekdays(date(2025, 3, 3), date(2025, 3, 28))
# For each weekday, how many days after their listing its papers were last changed.
LISTINGS = st.lists(st.lists(st.integers(0, 20), max_size=5), max_size=len(WEEKDAYS))


def true_and_inferred_days(listings):
    papers = [(day, delay) for day, delays in zip(WEEKDAYS, listings, strict=False) for delay in delays]
    blocks = find_blocks((day + timedelta(days=delay), key) for key, (day, delay) in enumerate(papers, 1))
    inferred = [day_of(key, blocks) for key in range(1, len(papers) + 1)]
    return [day for day, _ in papers], inferred


@given(LISTINGS)
def test_days_are_exact_when_the_top_paper_of_each_is_unchanged(listings):
    true, inferred = true_and_inferred_days([[*delays[:-1], 0] if delays else [] for delays in listings])
    assert inferred == true


@given(LISTINGS)
def test_every_paper_gets_one_weekday_and_never_too_early_a_one(listings):
    true, inferred = true_and_inferred_days(listings)
    assert all(day >= listed and schedule.is_weekday(day) for listed, day in zip(true, inferred, strict=True))
