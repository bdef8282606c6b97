"""Deciding proposals. The service writes the log itself."""

from accounts.models import User
from market.proposals import deciding
from market.proposals.models import Proposal
from market.refusals import InvalidReason
from peerrev.moderation.actions.people import check_names_nobody
from peerrev.moderation.moderators import NotAllowed, check_moderator, moderators


def check_may_decide(moderator: User, proposal: Proposal) -> None:
    """A site's only moderator may decide their own, or they could never list a word."""
    check_moderator(moderator)
    if proposal.proposer_id == moderator.pk and moderators().exclude(pk=moderator.pk).exists():
        raise NotAllowed("This is your own proposal, so another moderator must decide it.")


def approve(*, moderator: User, proposal: Proposal, reason: str) -> None:
    _check(moderator, proposal, reason)
    deciding.approve_proposal(proposal=proposal, moderator=moderator, reason=reason)


def reject(*, moderator: User, proposal: Proposal, reason: str) -> None:
    _check(moderator, proposal, reason)
    deciding.reject_proposal(proposal=proposal, moderator=moderator, reason=reason)


def _check(moderator: User, proposal: Proposal, reason: str) -> None:
    check_may_decide(moderator, proposal)
    if not reason.strip():
        raise InvalidReason("Give a reason: the proposer sees it.")
    check_names_nobody(reason, proposal.proposer)
