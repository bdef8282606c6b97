"""A player's side of a proposal."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from market.books.ledger import ensure_player
from market.books.locks import lock_player
from market.proposals import availability, refusals
from market.proposals.candidates import read_candidate
from market.proposals.models import Claim, Proposal
from market.proposals.usage import papers_using, settled_tallies, value_of
from market.refusals import AccountBarred

MAX_PENDING = 3
MAX_A_WEEK = 10  # withdrawn ones too, or withdrawing would lift the limit


def propose(*, user: User, name: str, other_forms: Iterable[str] = ()) -> Proposal:
    if reason := why_barred_from_trading(user):
        raise AccountBarred(reason)
    candidate = read_candidate(name, other_forms)
    availability.check_unlisted(candidate)
    availability.check_unproposed(candidate)
    _check_limits(user)
    tallies = settled_tallies()
    value_of(papers_using(candidate.forms, tallies), tallies).check(candidate.name)
    ensure_player(user=user)
    try:
        with transaction.atomic():
            lock_player(user.pk)  # two tabs must not both take the last place
            _check_limits(user)
            proposal = Proposal.objects.create(
                proposer=user,
                name=candidate.name,
                form=candidate.form,
                other_forms=list(candidate.other_forms),
            )
            # In one order, so that two proposers of the same forms cannot wait for each other.
            Claim.objects.bulk_create(Claim(text=text, proposal=proposal) for text in sorted(candidate.forms))
            availability.check_unlisted(candidate)  # an approval may have freed a claim by listing it
    except IntegrityError as error:
        raise refusals.WordTaken(f"“{candidate.name}” has just been proposed.") from error
    return proposal


def waiting_already(*, user: User, name: str, other_forms: Iterable[str] = ()) -> Proposal | None:
    """The player's own waiting proposal of just these forms, as when a form is sent twice."""
    candidate = read_candidate(name, other_forms)
    own = user.proposals.filter(state=Proposal.State.PENDING, form=candidate.form).first()
    return own if own and set(own.other_forms) == set(candidate.other_forms) else None


def why_at_limit(user: User) -> str | None:
    if user.proposals.filter(state=Proposal.State.PENDING).count() >= MAX_PENDING:
        return f"You have {MAX_PENDING} proposals waiting. Withdraw one, or wait for a moderator to decide."
    if user.proposals.filter(created_at__gt=timezone.now() - timedelta(days=7)).count() >= MAX_A_WEEK:
        return (
            f"You have made {MAX_A_WEEK} proposals in seven days, which is the most. Try again in a few days."
        )
    return None


def _check_limits(user: User) -> None:
    if reason := why_at_limit(user):
        raise refusals.TooManyProposals(reason)


@transaction.atomic
def withdraw(*, user: User, proposal_id: int) -> Proposal:
    if not user.proposals.filter(id=proposal_id).exists():
        raise refusals.UnknownProposal("You have no such proposal.")
    return close(lock_pending(proposal_id), Proposal.State.WITHDRAWN)


def proposals_of(user: User) -> QuerySet[Proposal]:
    return user.proposals.select_related("word").order_by("-id")


def lock_pending(proposal_id: int) -> Proposal:
    """Two moderators, or a moderator and the proposer, must not both close it. Words are locked first."""
    return check_pending(Proposal.objects.select_for_update(no_key=True).get(id=proposal_id))


def check_pending(proposal: Proposal) -> Proposal:
    if proposal.state != Proposal.State.PENDING:
        raise refusals.AlreadyDecided(
            f"“{proposal}” has already been {proposal.get_state_display().lower()}."
        )
    return proposal


def close(proposal: Proposal, state: Proposal.State) -> Proposal:
    """Save a locked proposal's outcome, and free its forms."""
    proposal.state, proposal.decided_at = state, timezone.now()
    proposal.save()
    proposal.claims.all().delete()
    return proposal
