from django.db import transaction

from peerrev.labs.access import locked, suggestion_in
from peerrev.labs.models import Membership
from peerrev.labs.suggesting import check_open, is_taken_up, take_back_vote, withdraw


@transaction.atomic
def undo_suggestion(*, member: Membership, suggestion_id: int) -> None:
    """Unlike an owner's withdrawal, it deletes nothing of others: if they joined in, only her vote goes."""
    suggestion = suggestion_in(locked(member).lab, suggestion_id)
    check_open(suggestion)
    if suggestion.suggested_by_id == member.user_id and not is_taken_up(suggestion):
        withdraw(member=member, suggestion_id=suggestion_id)
    else:
        take_back_vote(member=member, suggestion_id=suggestion_id)
