"""A moderator's side of a proposal. The caller checks that the user is one."""

from django.db import transaction
from django.db.models import QuerySet

from accounts import moderation_log
from accounts.models import User
from market.proposals import new_words
from market.proposals.models import Proposal
from market.proposals.proposing import check_pending, close, lock_pending
from market.refusals import InvalidReason

MAX_REASON = 500


def pending_proposals() -> QuerySet[Proposal]:
    return Proposal.objects.filter(state=Proposal.State.PENDING).select_related("proposer").order_by("id")


def approve_proposal(*, proposal: Proposal, moderator: User, reason: str = "") -> Proposal:
    """List the word at today's usage. A refusal leaves the proposal pending. Call outside a transaction."""
    reason = _read_reason(reason)
    proposal = check_pending(Proposal.objects.get(id=proposal.id))
    while True:
        count = new_words.count_past(proposal.candidate.forms)  # slow, so before the locks
        with transaction.atomic():
            if new_words.lock_if_current(count):
                proposal = lock_pending(proposal.id)
                proposal.word = new_words.list_word(candidate=proposal.candidate, count=count)
                return _decide(proposal, Proposal.State.APPROVED, moderator, reason)


@transaction.atomic
def reject_proposal(*, proposal: Proposal, moderator: User, reason: str) -> Proposal:
    if not (reason := _read_reason(reason)):
        raise InvalidReason("Give a reason: the proposer sees it.")
    return _decide(lock_pending(proposal.id), Proposal.State.REJECTED, moderator, reason)


def _decide(proposal: Proposal, state: Proposal.State, moderator: User, reason: str) -> Proposal:
    proposal.decided_by, proposal.reason = moderator, reason
    moderation_log.record(
        moderator=moderator,
        action="approve proposal" if state == Proposal.State.APPROVED else "reject proposal",
        target=proposal,
        reason=reason or "No objection.",
    )
    return close(proposal, state)


def _read_reason(reason: str) -> str:
    if len(reason) > MAX_REASON or "\x00" in reason:
        raise InvalidReason(f"A reason is plain text of at most {MAX_REASON} characters.")
    return reason.strip()
