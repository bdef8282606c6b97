"""Suggesting a paper, voting for it, and withdrawing it."""

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as format_date

from papers.ids import ArxivId, InvalidId, parse_id
from papers.models import Paper
from peerrev.core.refusals import Refusal
from peerrev.labs import comments, limits
from peerrev.labs.access import NotFound, OwnersOnly, locked, suggestion_in
from peerrev.labs.models import Lab, Membership, Suggestion, Vote

State = Suggestion.State


class InvalidPaper(Refusal):
    code = "invalid_paper"
    status = 400


class AlreadyDiscussed(Refusal):
    code = "already_discussed"


class Lapsed(Refusal):
    code = "lapsed"


class WantedByOthers(Refusal):
    code = "wanted_by_others"


def suggest(*, member: Membership, paper: str, comment: str = "") -> tuple[Suggestion, bool]:
    """Takes an id or a link, and counts as her vote. Also returns whether the paper is new to the agenda."""
    try:
        arxiv_id = parse_id(paper)
    except InvalidId as error:
        raise InvalidPaper(f"{error}.") from error
    limits.charge(limits.SUGGESTING, member.user)
    draft = comments.draft(member, comment) if comment.strip() else None
    with transaction.atomic():
        member = locked(member)
        suggestion = _found_or_new(member.lab, arxiv_id)
        is_new = suggestion.pk is None or suggestion.state == State.LAPSED
        if is_new:
            _start(member, suggestion)
        _add_vote(member, suggestion)
        if draft:
            comments.post(draft, suggestion)
    return suggestion, is_new


def vote(*, member: Membership, suggestion_id: int) -> Suggestion:
    limits.charge(limits.VOTING, member.user)
    with transaction.atomic():
        suggestion = suggestion_in(locked(member).lab, suggestion_id)
        _add_vote(member, suggestion)
    return suggestion


def take_back_vote(*, member: Membership, suggestion_id: int) -> Suggestion:
    limits.charge(limits.VOTING, member.user)
    with transaction.atomic():
        suggestion = suggestion_in(locked(member).lab, suggestion_id)
        check_open(suggestion)
        suggestion.votes.filter(user=member.user).delete()
    return suggestion


@transaction.atomic
def withdraw(*, member: Membership, suggestion_id: int) -> None:
    """An owner deletes any suggestion. A member deletes her own, until others have taken it up."""
    member = locked(member)
    suggestion = suggestion_in(member.lab, suggestion_id)
    if not member.is_owner:
        if suggestion.suggested_by_id != member.user_id:
            raise OwnersOnly("Only the member who suggested it, or an owner, can withdraw it.")
        check_open(suggestion)
        if is_taken_up(suggestion):
            raise WantedByOthers("Others have taken it up, so it stays. You can take back your vote.")
    suggestion.delete()


def is_taken_up(suggestion: Suggestion) -> bool:
    """By anyone but the member who suggested it."""
    her = suggestion.suggested_by_id
    return (
        suggestion.presenter_id not in (None, her)
        or suggestion.votes.exclude(user=her).exists()
        or suggestion.comments.exclude(author=her).exists()
    )


def check_open(suggestion: Suggestion) -> None:
    if suggestion.discussed_on:
        day = format_date(suggestion.discussed_on, "j F Y")
        raise AlreadyDiscussed(
            f"The lab discussed this paper on {day}. An owner can put it back on the agenda."
        )
    if suggestion.state == State.LAPSED:
        raise Lapsed("This suggestion has lapsed. Suggest it again to put it back on the agenda.")


def check_room_on_agenda(lab: Lab) -> None:
    if lab.suggestions.filter(state=State.OPEN).count() >= limits.MOST_ON_AGENDA:
        raise limits.Full(f"The agenda is full: it has {limits.MOST_ON_AGENDA:,} papers.")


def _found_or_new(lab: Lab, arxiv_id: ArxivId) -> Suggestion:
    is_hidden = Paper.objects.filter(id=arxiv_id.key).values_list("is_hidden", flat=True).first()
    if is_hidden:
        raise NotFound("That paper is not available on this site.")
    if found := lab.suggestions.filter(paper_key=arxiv_id.key).first():
        return found
    if lab.suggestions.count() >= limits.MOST_SUGGESTIONS:
        raise limits.Full(f"This lab has had {limits.MOST_SUGGESTIONS:,} suggestions, which is the limit.")
    look_up_at = timezone.now() if is_hidden is None else None  # the site does not hold it
    return Suggestion(lab=lab, paper_key=arxiv_id.key, arxiv_id=arxiv_id.text, look_up_at=look_up_at)


def _start(member: Membership, suggestion: Suggestion) -> None:
    """One that had lapsed keeps its comments, and gathers its votes afresh."""
    check_room_on_agenda(member.lab)
    hers = member.lab.suggestions.filter(state=State.OPEN, suggested_by=member.user)
    if not member.is_owner and hers.count() >= limits.MOST_ON_AGENDA_BY_ONE:
        raise limits.Full(
            f"You have {limits.MOST_ON_AGENDA_BY_ONE} papers on the agenda, which is the limit."
        )
    suggestion.state, suggestion.suggested_by, suggestion.suggested_at = (
        State.OPEN,
        member.user,
        timezone.now(),
    )
    suggestion.save(update_fields=["state", "suggested_by", "suggested_at"] if suggestion.pk else None)
    suggestion.votes.all().delete()


def _add_vote(member: Membership, suggestion: Suggestion) -> None:
    check_open(suggestion)
    cast, is_new = Vote.objects.get_or_create(suggestion=suggestion, user=member.user)
    if is_new:
        suggestion.wanted_at = cast.created_at
        suggestion.save(update_fields=["wanted_at"])
