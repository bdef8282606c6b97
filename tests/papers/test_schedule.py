from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers import schedule


@pytest.mark.parametrize(
    ("submitted", "listed"),
    [
        ("2025-11-17T13:59:59-05:00", "2025-11-18"),  # Monday, just in time
        ("2025-11-17T14:00:00-05:00", "2025-11-19"),
        ("2025-11-20T13:00:00-05:00", "2025-11-21"),
        ("2025-11-20T15:00:00-05:00", "2025-11-24"),  # Thursday afternoon waits for Sunday evening
        ("2025-11-21T13:00:00-05:00", "2025-11-24"),
        ("2025-11-21T15:00:00-05:00", "2025-11-25"),
        ("2025-11-22T09:00:00-05:00", "2025-11-25"),
        ("2025-11-23T23:00:00-05:00", "2025-11-25"),
        ("2026-03-04T18:30:00+00:00", "2026-03-05"),  # 13:30 in New York
        ("2026-03-11T18:30:00+00:00", "2026-03-13"),  # 14:30, since the clocks have changed
    ],
)
def test_a_submission_joins_the_listing_after_the_next_deadline(submitted, listed):
    assert schedule.listing_day_for_submission(datetime.fromisoformat(submitted)) == date.fromisoformat(
        listed
    )


def test_weekdays_step_over_the_weekend():
    friday, saturday, sunday, monday = (date(2025, 11, day) for day in (21, 22, 23, 24))
    assert {schedule.next_weekday(day) for day in (friday, saturday, sunday)} == {monday}
    assert {schedule.previous_weekday(day) for day in (saturday, sunday, monday)} == {friday}


def test_mondays_listing_is_announced_on_sunday_evening_in_either_season():
    assert schedule.announced_at(date(2026, 3, 2)) == datetime(2026, 3, 2, 1, tzinfo=UTC)
    assert schedule.announced_at(date(2026, 3, 9)) == datetime(2026, 3, 9, 0, tzinfo=UTC)


def test_new_yorks_date_lags_utc():
    assert schedule.new_york_date(datetime(2025, 11, 20, 4, 59, tzinfo=UTC)) == date(2025, 11, 19)
    assert schedule.new_york_date(datetime(2025, 11, 20, 5, 0, tzinfo=UTC)) == date(2025, 11, 20)


def test_a_moment_without_a_zone_is_refused():
    with pytest.raises(ValueError, match="no time zone"):
        schedule.new_york_date(datetime.fromisoformat("2025-11-20T12:00"))


@given(st.integers(700_000_000, 3_000_000_000))
def test_a_paper_is_announced_between_six_hours_and_five_days_after_submission(seconds):
    moment = datetime.fromtimestamp(seconds, UTC)
    day = schedule.listing_day_for_submission(moment)
    assert schedule.is_weekday(day)
    assert timedelta(hours=6) < schedule.announced_at(day) - moment < timedelta(days=5)
