"""The sample's journal club, which anyone may join."""

from datetime import UTC, datetime, time
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from papers import schedule
from papers.models import Paper
from peerrev.labs import chairing, comments, founding, invitations, suggesting
from peerrev.labs.cards.league import set_in_league
from peerrev.labs.models import Lab, Membership, Suggestion

NAME = "Sample journal club"
OWNER, *OTHERS = MEMBERS = ("engineer", "optimist", "physicist", "indexer", "contrarian")


class Thread(NamedTuple):
    title: str
    voters: list[str]  # the first suggests it
    remarks: list[tuple[str, str]]
    presenter: str = ""
    is_discussed: bool = False


THREADS = (
    Thread(
        "Consensus Among Replicas That Are Mostly Asleep",
        ["engineer", "optimist", "indexer"],
        [("engineer", "Short, and it describes our cluster. A good one to begin with.")],
        presenter="engineer",
        is_discussed=True,
    ),
    Thread(
        "Gossip Training Is Only as Good as Its Second Eigenvalue",
        ["physicist", "contrarian"],
        [("physicist", r"If it all comes down to the gap $1 - \lambda_2$, I can follow this one.")],
        presenter="physicist",
        is_discussed=True,
    ),
    Thread(
        "Guessing Ahead Across a Slow Link",
        ["engineer", "optimist", "indexer", "physicist"],
        [
            ("engineer", "Everyone keeps talking about speculative decoding. Shall we find out what it is?"),
            ("physicist", r"If each guess holds with chance $p$, is the expected run just $\frac{p}{1-p}$?"),
            ("engineer", "Only if the guesses are independent. I’ll bring a slide on that."),
        ],
        presenter="engineer",
    ),
    Thread(
        "Two Hundred Agents and One Shared Calendar",
        ["optimist", "engineer", "contrarian"],
        [
            ("optimist", "We are five, and cannot agree on a time. We might learn something."),
            ("contrarian", "You also hold a great many shares of “agent”."),
        ],
        presenter="optimist",
    ),
    Thread(
        "Atoms That Announce Their Own Mistakes",
        ["physicist", "indexer"],
        [("physicist", "Error correction, for a change from servers.")],
    ),
    Thread(
        "A Cache That Loses Servers Gracefully",
        ["indexer", "engineer"],
        [("indexer", "The obvious sequel to our first meeting.")],
    ),
    Thread("The Dusty Torus Is Neither", ["contrarian"], [("contrarian", "For the title alone.")]),
)


def sample_lab() -> Lab | None:
    founded = Lab.objects.filter(memberships__is_owner=True, memberships__user__is_sample=True)
    return founded.filter(name=NAME).order_by("pk").first()


@transaction.atomic
def add_if_missing() -> None:
    """Also to a sample made before there were labs, less any paper that its moderator has hidden."""
    if sample_lab():
        return
    players = User.objects.filter(is_sample=True, is_active=True)
    users = players.in_bulk([f"sample-{name}" for name in MEMBERS], field_name="username")
    if len(users) < len(MEMBERS):  # its moderator has suspended one
        return
    owner = founding.create_lab(user=users[f"sample-{OWNER}"], name=NAME)
    founding.set_meeting(member=owner, weekday=3, time=time(14), time_zone="Europe/London")
    members = {OWNER: owner}
    for name in OTHERS:
        members[name] = invitations.join(user=users[f"sample-{name}"], invitation=owner.lab.invitation or "")
    for member in members.values():
        set_in_league(member=member, is_in=True)
    for thread in THREADS:
        if paper := Paper.objects.visible().filter(title=thread.title).first():
            _play(thread, paper, members)


def _play(thread: Thread, paper: Paper, members: dict[str, Membership]) -> None:
    assert paper.day
    for name in thread.voters:
        suggestion, _ = suggesting.suggest(member=members[name], paper=paper.arxiv_id)
    for name, text in thread.remarks:
        comments.add_comment(member=members[name], suggestion_id=suggestion.pk, text=text)
    if thread.presenter:
        handle = f"sample-{thread.presenter}"
        chairing.set_presenter(member=members[OWNER], suggestion_id=suggestion.pk, handle=handle)
    if thread.is_discussed:
        day = schedule.next_weekday(paper.day)
        chairing.mark_discussed(member=members[OWNER], suggestion_id=suggestion.pk, on=day)
    # As if it had all been said on the morning of the paper's listing.
    morning = datetime.combine(paper.day, time(9), UTC)
    Suggestion.objects.filter(pk=suggestion.pk).update(suggested_at=morning)
    suggestion.comments.update(created_at=morning)
