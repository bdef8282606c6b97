"""Running the meeting: the order, who presents, what was discussed, and what lapses."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from peerrev.core.refusals import Refusal
from peerrev.labs.access import NotFound, OwnersOnly, locked, suggestion_in
from peerrev.labs.agenda import agenda_of
from peerrev.labs.meetings import local_day
from peerrev.labs.members import member_named
from peerrev.labs.models import Lab, Membership, Suggestion
from peerrev.labs.suggesting import check_open, check_room_on_agenda

State = Suggestion.State
LAPSES_AFTER = timedelta(weeks=4)  # without a new vote


class HasPresenter(Refusal):
    code = "has_presenter"


class InvalidDay(Refusal):
    code = "invalid_day"
    status = 400


@transaction.atomic
def reorder(*, member: Membership, suggestion_ids: list[int]) -> None:
    """These come first, in this order, and the rest follow by votes. With none, all go by votes."""
    lab = locked(member, as_owner=True).lab
    if not set(suggestion_ids) <= set(agenda_of(lab).values_list("pk", flat=True)):
        raise NotFound("One of those suggestions is not on the agenda.")
    _place(lab, list(dict.fromkeys(suggestion_ids)))


@transaction.atomic
def move(*, member: Membership, suggestion_id: int, beside: int | None = None, below: bool = False) -> None:
    """To the top, or next to another suggestion. Those above it then keep their places too.

    It names a neighbour and not a place, since votes may have moved every paper since the page was shown.
    """
    lab = locked(member, as_owner=True).lab
    check_open(suggestion_in(lab, suggestion_id))
    positions = dict(agenda_of(lab).exclude(pk=suggestion_id).values_list("pk", "position"))
    others = list(positions)
    if beside is not None and beside not in positions:
        raise NotFound("The paper next to it has left the agenda, so nothing was moved. Please try again.")
    index = 0 if beside is None else others.index(beside) + below
    placed_below = [pk for pk in others[index:] if positions[pk] is not None]
    _place(lab, [*others[:index], suggestion_id, *placed_below])


@transaction.atomic
def set_presenter(*, member: Membership, suggestion_id: int, handle: str | None) -> Suggestion:
    """A member offers herself, or with None steps back. An owner names or removes anyone."""
    member = locked(member)
    suggestion = suggestion_in(member.lab, suggestion_id)
    presenter = member_named(member.lab, handle).user if handle else None
    if not member.is_owner and presenter not in (None, member.user):
        raise OwnersOnly("Only an owner of the lab can name someone else to present.")
    if not member.is_owner:
        _check_not_taken(member, suggestion)
    if not (member.is_owner and suggestion.state == State.DISCUSSED):  # she may correct the archive
        check_open(suggestion)
    if presenter is None and suggestion.presenter:  # or it might lapse at once
        suggestion.wanted_at = timezone.now()
    suggestion.presenter = presenter
    suggestion.save(update_fields=["presenter", "wanted_at"])
    return suggestion


@transaction.atomic
def offer_to_present(*, member: Membership, suggestion_id: int) -> Suggestion:
    """It displaces nobody, even for an owner, who may not have seen the other's offer."""
    _check_not_taken(member, suggestion_in(locked(member).lab, suggestion_id))
    return set_presenter(member=member, suggestion_id=suggestion_id, handle=member.user.username)


@transaction.atomic
def step_back(*, member: Membership, suggestion_id: int) -> Suggestion:
    _check_not_taken(member, suggestion_in(locked(member).lab, suggestion_id))
    return set_presenter(member=member, suggestion_id=suggestion_id, handle=None)


@transaction.atomic
def mark_discussed(*, member: Membership, suggestion_id: int, on: date | None = None) -> Suggestion:
    """Today, by the lab's clock, unless a day is given. Marking it again without one changes nothing."""
    suggestion = _to_chair(member, suggestion_id)
    today = local_day(suggestion.lab, timezone.now())
    if on and not date(1991, 8, 14) <= on <= today:  # arXiv's first day
        raise InvalidDay("Give the day on which it was discussed: today, or an earlier one.")
    suggestion.state, suggestion.discussed_on = State.DISCUSSED, on or suggestion.discussed_on or today
    suggestion.save(update_fields=["state", "discussed_on"])
    return suggestion


@transaction.atomic
def put_back(*, member: Membership, suggestion_id: int) -> Suggestion:
    """Undo `mark_discussed`. It has its place again, and the votes and presenter of those still here."""
    suggestion = _to_chair(member, suggestion_id)
    if suggestion.state != State.OPEN:
        check_room_on_agenda(suggestion.lab)
        still_here = suggestion.lab.memberships.values("user")
        suggestion.votes.exclude(user__in=still_here).delete()
        if not still_here.filter(user=suggestion.presenter_id).exists():
            suggestion.presenter = None
        suggestion.state, suggestion.discussed_on, suggestion.wanted_at = State.OPEN, None, timezone.now()
        suggestion.save(update_fields=["state", "discussed_on", "wanted_at", "presenter"])
    return suggestion


def lapse_old_suggestions() -> int:
    """The rest carry over from week to week. One that someone means to present never lapses."""
    old = Suggestion.objects.filter(
        state=State.OPEN, presenter=None, wanted_at__lt=timezone.now() - LAPSES_AFTER
    )
    lapsed = 0
    for lab_id in set(old.values_list("lab", flat=True)):
        with transaction.atomic():
            # A vote that is being cast must either save its paper or be refused.
            list(Lab.objects.select_for_update(no_key=True).filter(pk=lab_id))
            lapsed += old.filter(lab=lab_id).update(state=State.LAPSED, position=None)
    return lapsed


def _to_chair(member: Membership, suggestion_id: int) -> Suggestion:
    member = locked(member)
    suggestion = suggestion_in(member.lab, suggestion_id)
    if not member.is_owner and suggestion.presenter_id != member.user_id:
        raise OwnersOnly("Only an owner of the lab, or the paper’s presenter, can do that.")
    return suggestion


def _check_not_taken(member: Membership, suggestion: Suggestion) -> None:
    if suggestion.presenter_id not in (None, member.user_id):
        raise HasPresenter("Someone else has already offered to present it.")


def _place(lab: Lab, suggestion_ids: list[int]) -> None:
    lab.suggestions.exclude(position=None).update(position=None)
    placed = [Suggestion(pk=pk, position=position) for position, pk in enumerate(suggestion_ids)]
    Suggestion.objects.bulk_update(placed, ["position"], batch_size=200)
