"""A lab's meetings as iCalendar. Each is an event of its own, as only one has an agenda."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from icalendar import Calendar, Event

from peerrev.labs.meetings import WEEK, meeting_of_agenda, next_meeting, previous_meeting
from peerrev.labs.models import Lab
from peerrev.labs.sharing.announcing import agenda_bulletin

WEEKS_AHEAD = 26
LENGTH = timedelta(hours=1)
MOST_PAPERS = 20


def calendar_of(lab: Lab, now: datetime) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Peer Revenue//Labs//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    calendar.add("name", lab.name)
    calendar.add("x-wr-calname", lab.name)
    meetings = _meetings(lab, now)
    for meeting in meetings:
        event = _event(lab, meeting, now)
        if meeting == meeting_of_agenda(lab, now):
            event.add("description", _agenda(lab, now))
        calendar.add_component(event)
    if meetings:
        first, last = meetings[0] - WEEK, meetings[-1] + WEEK
        calendar.add_missing_timezones(first_date=first.date(), last_date=last.date())
    return bytes(calendar.to_ical())


def _meetings(lab: Lab, now: datetime) -> list[datetime]:
    """From the last one, which may be going on."""
    previous = previous_meeting(lab, now)
    meetings = [previous] if previous and previous >= lab.created_at else []
    while len(meetings) < WEEKS_AHEAD and (meeting := next_meeting(lab, meetings[-1] if meetings else now)):
        meetings.append(meeting)
    return meetings


def _event(lab: Lab, meeting: datetime, now: datetime) -> Event:
    start = meeting.astimezone(ZoneInfo(lab.time_zone))
    event = Event()
    # By the week, so that a changed meeting time moves the event, and makes no second one.
    event.add("uid", f"lab-{lab.pk}-{start:%G-W%V}@{urlsplit(settings.PUBLIC_URL).hostname}")
    event.add("dtstamp", now)
    event.add("dtstart", start)
    event.add("duration", LENGTH)
    event.add("summary", lab.name)
    event.add("url", settings.PUBLIC_URL + lab.get_absolute_url())
    return event


def _agenda(lab: Lab, now: datetime) -> str:
    agenda = agenda_bulletin(lab, now, most=MOST_PAPERS, names_presenters=False)
    # Some calendars read a description as HTML, in which a tag cannot have a space after its `<`.
    papers = [
        f"{number}. {line.title.replace('<', '< ')} ({line.note})"
        + (f"\n{line.link.url}" if line.link else "")
        for number, line in enumerate(agenda.lines, 1)
    ]
    return "\n\n".join([*papers, f"{agenda.more}{agenda.link.label}: {agenda.link.url}"])
