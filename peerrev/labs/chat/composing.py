"""What each kind of post says. It is written at each try, so that it shows no paper that has been hidden."""

from datetime import datetime

from django.conf import settings

from papers.display.day_names import day_name
from peerrev.labs.cards.league import Row, league_of
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.chat.models import Post
from peerrev.labs.chat.payloads import MOST_LINES
from peerrev.labs.models import Lab
from peerrev.labs.sharing.announcing import agenda_bulletin, link_to
from peerrev.labs.sharing.bulletins import Bulletin, Line, Link


def compose(post: Post, lab: Lab, now: datetime) -> Bulletin | None:
    """None if there is nothing to say."""
    link = Link("Open the lab", settings.PUBLIC_URL + lab.get_absolute_url())
    match Post.Kind(post.kind):
        case Post.Kind.AGENDA:
            return agenda_bulletin(lab, now, most=MOST_LINES)
        case Post.Kind.PICKS:
            picks = LabPicks(lab)
            if (
                picks.day is None or picks.day != post.day
            ):  # a later listing is arriving, and will have its own
                return None
            lines = [Line(pick.paper.title_text, link=link_to(pick.paper)) for pick in picks.top()]
            return Bulletin(f"{lab.name}: picks for {day_name(picks.day)}", lines, link) if lines else None
        case Post.Kind.LEAGUE:
            lines = [
                _standing(row) for row in league_of(lab).rows if row.percent is not None or row.record.decided
            ]
            return Bulletin(f"{lab.name}: this week’s league", lines, link) if lines else None
        case Post.Kind.TEST:
            return Bulletin(f"{lab.name}: a test from Peer Revenue. The agenda will come here.", [], link)


def _standing(row: Row) -> Line:
    returned = "" if row.percent is None else f"{row.percent:+z,.1f}%"
    calls = f"calls {row.record}" if row.record.decided else ""
    return Line(row.user.username, ", ".join(filter(None, [returned, calls])))
