"""When the agenda goes out, and what it says."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.template.defaultfilters import pluralize

from papers.models import Paper
from peerrev.labs.agenda import agenda_of, with_papers
from peerrev.labs.meetings import in_words, meeting_of_agenda, next_meeting
from peerrev.labs.models import Lab, Suggestion
from peerrev.labs.sharing.bulletins import Bulletin, Line, Link

NOTICE = timedelta(hours=24)


def meeting_to_announce(lab: Lab, now: datetime) -> datetime | None:
    """The next one, once it is near and has a paper on its agenda."""
    meeting = next_meeting(lab, now)
    return meeting if meeting and meeting - now <= NOTICE and agenda_of(lab).exists() else None


def is_same_meeting(day: date, other: date) -> bool:
    """Moved within its week, or by a day, it is not announced again."""
    return day.isocalendar()[:2] == other.isocalendar()[:2] or abs((day - other).days) <= 1


def agenda_bulletin(lab: Lab, now: datetime, *, most: int, names_presenters: bool = True) -> Bulletin:
    meeting, agenda = meeting_of_agenda(lab, now), agenda_of(lab)
    lines = [_line(suggestion, names_presenters) for suggestion in with_papers(agenda[:most])]
    return Bulletin(
        heading=f"{lab.name}: agenda" + (f" for {in_words(lab, meeting)}" if meeting else ""),
        lines=lines,
        link=Link("Vote and comment", settings.PUBLIC_URL + lab.get_absolute_url()),
        left_out=max(agenda.count() - most, 0),
    )


def link_to(paper: Paper, *, is_held: bool = True) -> Link | None:
    url = settings.PUBLIC_URL + paper.get_absolute_url() if is_held else paper.arxiv_url
    return Link(paper.arxiv_id, url) if url else None


def _line(suggestion: Suggestion, names_presenters: bool) -> Line:
    votes = suggestion.vote_count  # type: ignore[attr-defined]
    note = f"{votes} vote{pluralize(votes)}"
    if names_presenters and suggestion.presenter:
        note += f", {suggestion.presenter.username} presents"
    return Line(suggestion.paper.title_text, note, link_to(suggestion.paper, is_held=suggestion.is_held))
