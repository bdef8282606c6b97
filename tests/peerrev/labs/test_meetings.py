from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from peerrev.labs.meetings import in_words, local_day, next_meeting, previous_meeting
from peerrev.labs.models import Lab

MONDAY, TUESDAY, SATURDAY, SUNDAY = 0, 1, 5, 6


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "weekday", "clock", "now", "previous", "following"),
    [
        ("Europe/London", TUESDAY, "14:00", "2026-03-26 12:00", "2026-03-24 14:00", "2026-03-31 13:00"),
        ("Pacific/Auckland", MONDAY, "09:00", "2026-01-04 19:00", "2025-12-28 20:00", "2026-01-04 20:00"),
        ("Asia/Kathmandu", MONDAY, "09:00", "2026-01-05 03:15", "2026-01-05 03:15", "2026-01-12 03:15"),
        # The clocks skip 02:30, and 23:30, which moves the meeting into the next day.
        ("America/New_York", SUNDAY, "02:30", "2026-03-08 07:10", "2026-03-01 07:30", "2026-03-08 07:30"),
        ("America/Nuuk", SATURDAY, "23:30", "2026-03-29 01:10", "2026-03-22 01:30", "2026-03-29 01:30"),
        # They repeat 01:30, and it is now the second 01:10.
        ("America/New_York", SUNDAY, "01:30", "2026-11-01 06:10", "2026-11-01 05:30", "2026-11-08 06:30"),
    ],
)
def test_meetings_keep_to_the_labs_wall_clock(zone, weekday, clock, now, previous, following):
    lab = Lab(weekday=weekday, time=time.fromisoformat(clock), time_zone=zone)
    assert (previous_meeting(lab, utc(now)), next_meeting(lab, utc(now))) == (utc(previous), utc(following))


@given(
    st.sampled_from(["Europe/Dublin", "Australia/Lord_Howe", "America/Santiago", "Pacific/Kiritimati"]),
    st.integers(0, 6),
    st.times().map(lambda clock: clock.replace(fold=0)),
    st.integers(0, 15 * 365 * 24 * 60).map(lambda minutes: utc("2024-01-01") + timedelta(minutes=minutes)),
)
def test_now_lies_between_two_meetings_a_week_apart(zone, weekday, clock, now):
    lab = Lab(weekday=weekday, time=clock, time_zone=zone)
    previous, following = previous_meeting(lab, now), next_meeting(lab, now)
    assert previous <= now < following
    assert abs(following - previous - timedelta(days=7)) <= timedelta(hours=1)
    assert next_meeting(lab, previous) == following


def test_a_lab_without_a_meeting_time_has_no_meetings():
    now = utc("2026-01-01 00:00")
    assert (previous_meeting(Lab(), now), next_meeting(Lab(), now)) == (None, None)


def test_a_meeting_is_named_by_the_labs_clock():
    lab, meeting = Lab(time_zone="America/Los_Angeles"), utc("2026-01-06 01:00")
    assert in_words(lab, meeting) == "Monday 5 January, 17:00 (America/Los Angeles)"
    assert local_day(lab, meeting).isoformat() == "2026-01-05"
