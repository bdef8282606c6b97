"""When a lab meets: each week, by the wall clock of its own time zone.

A time that the clocks skip is as late as they jumped (02:30 becomes 03:30), and one that they repeat is the
first. That is iCalendar's rule too. Meetings are given in UTC, where sums and comparisons are true.
"""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat

from peerrev.labs.models import Lab

WEEK = timedelta(days=7)


def next_meeting(lab: Lab, now: datetime) -> datetime | None:
    """The first that has not begun. None if the lab has no meeting time."""
    return next((meeting for meeting in _meetings_around(lab, now) if meeting > now), None)


def previous_meeting(lab: Lab, now: datetime) -> datetime | None:
    """The last that has begun, by today's meeting time: it may be from before the lab was made."""
    return max((meeting for meeting in _meetings_around(lab, now) if meeting <= now), default=None)


def meeting_of_agenda(lab: Lab, now: datetime) -> datetime | None:
    """The next, but today's all day, since the agenda is read while it is going on."""
    meeting = previous_meeting(lab, now)
    if meeting and meeting >= lab.created_at and local_day(lab, meeting) == local_day(lab, now):
        return meeting
    return next_meeting(lab, now)


def local_day(lab: Lab, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(lab.time_zone)).date()


def in_words(lab: Lab, meeting: datetime) -> str:
    """As "Tuesday 5 January, 14:00 (Europe/London)"."""
    local = meeting.astimezone(ZoneInfo(lab.time_zone))
    return f"{dateformat.format(local, 'l j F, H:i')} ({lab.time_zone.replace('_', ' ')})"


def _meetings_around(lab: Lab, now: datetime) -> list[datetime]:
    if lab.weekday is None or lab.time is None:
        return []
    today = local_day(lab, now)
    this_week = today + timedelta(days=lab.weekday - today.weekday())
    days = (this_week + weeks * WEEK for weeks in range(-2, 3))
    return [datetime.combine(day, lab.time, ZoneInfo(lab.time_zone)).astimezone(UTC) for day in days]
