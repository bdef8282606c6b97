"""The feed is read back as a calendar would: by its own VTIMEZONE, with another library than wrote it."""

import io
import re
from datetime import UTC, datetime, time, timedelta

import pytest
from dateutil.tz import tzical
from icalendar import Calendar

from peerrev.labs.meetings import next_meeting
from peerrev.labs.sharing.calendars import calendar_of
from tests.support.labs import found_lab, suggested

NOW = datetime(2026, 1, 7, 12, tzinfo=UTC)


def lab_meeting(zone, weekday, clock):
    lab = found_lab(name="Tori; all, of\\ them").lab
    lab.time_zone, lab.weekday, lab.time, lab.created_at = zone, weekday, time.fromisoformat(clock), NOW
    return lab


def starts_in(feed):
    text = feed.decode()
    zones = re.sub(r"(?m)^(X-|COMMENT).*\n( .*\n)*", "", text[text.index("BEGIN:VTIMEZONE") :])
    zones = tzical(io.StringIO(zones))
    return [
        datetime.fromisoformat(local).replace(tzinfo=zones.get(name)).astimezone(UTC)
        for name, local in re.findall(r"DTSTART;TZID=(.+):(\w+)", text)
    ]


@pytest.mark.parametrize("now", [NOW, NOW + timedelta(weeks=25)], ids=["January", "July"])
@pytest.mark.parametrize(
    ("zone", "weekday", "clock"),
    [
        ("Europe/London", 1, "14:00"),
        ("Europe/Dublin", 6, "01:30"),
        ("America/New_York", 6, "02:30"),
        ("America/New_York", 6, "01:30"),
        ("America/New_York", 6, "03:00"),
        ("Australia/Lord_Howe", 6, "02:15"),
        ("America/Santiago", 5, "23:30"),
        ("Asia/Kathmandu", 0, "00:10"),
    ],
)
def test_a_calendar_finds_each_meeting_when_the_site_does(db, now, zone, weekday, clock):
    lab = lab_meeting(zone, weekday, clock)
    starts = starts_in(calendar_of(lab, now))
    assert len(starts) == 26
    assert next_meeting(lab, now) in starts[:2]
    assert starts[1:] == [next_meeting(lab, start) for start in starts[:-1]]


def test_a_lab_on_utc_needs_no_zone(db):
    feed = calendar_of(lab_meeting("UTC", 3, "09:00"), NOW)
    assert Calendar.from_ical(feed).events[0].start == datetime(2026, 1, 8, 9, tzinfo=UTC)
    assert b"DTSTART:20260108T090000Z" in feed


def test_an_event_keeps_its_id_as_weeks_pass_and_when_the_meeting_moves(db):
    def ids(now):
        return [str(event["uid"]) for event in Calendar.from_ical(calendar_of(lab, now)).events]

    lab = lab_meeting("Europe/Paris", 3, "14:00")
    before = ids(NOW)
    lab.weekday, lab.time_zone = 4, "Asia/Tokyo"
    assert len(set(before)) == 26
    assert ids(NOW + timedelta(weeks=2))[:25] == before[1:]


def test_only_the_next_meeting_has_the_agenda_and_text_stays_text(db):
    lab = lab_meeting("Europe/Paris", 3, "14:00")
    suggested(lab.memberships.get(), title="One; two,\nEND:VEVENT")
    first, *later = Calendar.from_ical(calendar_of(lab, NOW)).events
    assert first["summary"] == lab.name
    assert first["description"].startswith("1. One; two, END:VEVENT (1 vote)\nhttp://")
    assert not any("description" in event for event in later)


def test_a_lab_with_no_meeting_time_has_an_empty_calendar(db):
    assert Calendar.from_ical(calendar_of(found_lab().lab, NOW)).events == []
