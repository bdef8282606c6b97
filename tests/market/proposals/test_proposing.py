from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import ModerationEntry
from market.amounts import to_price
from market.models import Word
from market.proposals import refusals
from market.proposals.deciding import approve_proposal, pending_proposals, reject_proposal
from market.proposals.previews import preview, preview_proposal
from market.proposals.proposing import MAX_A_WEEK, propose, withdraw
from market.refusals import AccountBarred, InvalidReason
from papers.models import Paper
from tests.support.factories import WEDNESDAY, publish


def test_a_preview_counts_each_paper_once_and_suggests_the_forms_that_authors_use(market):
    alone, both = preview(name="sheaf"), preview(name="sheaf", other_forms=["sheaves"])
    assert alone.valuation.opening_price == to_price(100)
    assert [(suggestion.form, suggestion.used_by) for suggestion in alone.suggestions] == [("sheaves", 2)]
    assert both.valuation.opening_price == to_price(150)
    assert (both.papers_by_form, both.suggestions) == ({"sheaf": 2, "sheaves": 2}, [])
    assert both.examples[0].abstract_html == "<mark>Sheaves</mark> and a <mark>sheaf</mark>."


def test_a_preview_counts_prose_alone_in_any_letter_case(agent):
    publish(WEDNESDAY, ["ÉTALE maps.", r"\textbf{É}tale maps.", r"Only $\text{étale}$.", "Proétale."], of=10)
    assert preview(name="étale").papers_by_form == {"étale": 2}


def test_a_hidden_paper_counts_but_is_no_example(market):
    Paper.objects.filter(id=market[3].id.key).update(is_hidden=True)
    shown = preview(name="knot")
    assert (shown.valuation.short.used_by, shown.examples) == (1, [])


def test_the_moderator_sees_every_form_with_its_papers(market, owner):
    proposal = propose(user=owner, name="sheaf", other_forms=["sheaves"])
    assert preview_proposal(proposal).papers_by_form == {"sheaf": 2, "sheaves": 2}


def test_a_word_that_nobody_uses_is_previewed_but_not_accepted(market, owner):
    assert "at least 1" in preview(name="unicorn").obstacle
    with pytest.raises(refusals.TooRare, match=r"0\.00 in 1,000"):
        propose(user=owner, name="unicorn")


def test_nothing_is_proposed_before_the_first_settlement(owner):
    with pytest.raises(refusals.TooRare, match="No listing has settled"):
        propose(user=owner, name="sheaf")


def test_a_form_belongs_to_one_word_or_one_proposal(market, owner, other):
    propose(user=owner, name="sheaves")
    with pytest.raises(refusals.WordTaken, match="on the market already"):
        propose(user=other, name="Black-Hole")
    with pytest.raises(refusals.WordTaken, match="counts as “torus”"):
        propose(user=other, name="tori")
    with pytest.raises(refusals.WordTaken, match="proposed already"):
        propose(user=other, name="SHEAVES")
    with pytest.raises(refusals.FormTaken, match="proposed already"):
        propose(user=other, name="sheaf", other_forms=["sheaves"])
    assert preview(name="sheaf").suggestions == []


def test_another_spelling_of_a_listed_word_is_pointed_out(market):
    assert [word.name for word in preview(name="toruses").similar_words] == ["torus"]


def test_a_delisted_word_is_not_listed_again(market, owner):
    Word.objects.filter(slug="torus").update(state=Word.State.DELISTED)
    with pytest.raises(refusals.WordTaken, match="delisted"):
        propose(user=owner, name="tori")


def test_three_proposals_may_wait_and_withdrawing_one_frees_its_place_and_its_word(market, owner, other):
    first, *_ = (propose(user=owner, name=name) for name in ("knot", "prime", "halo"))
    with pytest.raises(refusals.TooManyProposals):
        propose(user=owner, name="gene")
    with pytest.raises(refusals.UnknownProposal):
        withdraw(user=other, proposal_id=first.id)
    withdraw(user=owner, proposal_id=first.id)
    propose(user=owner, name="gene")
    propose(user=other, name="knot")
    for proposal in owner.proposals.filter(state="pending"):
        withdraw(user=owner, proposal_id=proposal.id)
    assert [(proposal.name, proposal.proposer) for proposal in pending_proposals()] == [("knot", other)]


def test_withdrawing_does_not_lift_the_weekly_limit(market, owner):
    for _ in range(MAX_A_WEEK):
        withdraw(user=owner, proposal_id=propose(user=owner, name="knot").id)
    with pytest.raises(refusals.TooManyProposals, match="seven days"):
        propose(user=owner, name="knot")
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert propose(user=owner, name="knot").state == "pending"


def test_an_account_that_cannot_trade_cannot_propose(market, owner):
    owner.is_active = False
    with pytest.raises(AccountBarred):
        propose(user=owner, name="knot")


def test_a_rejection_needs_a_reason_and_stands_for_a_month_against_the_same_forms(market, owner, moderator):
    proposal = propose(user=owner, name="sheaf")
    for reason in (" ", "x" * 501):
        with pytest.raises(InvalidReason):
            reject_proposal(proposal=proposal, moderator=moderator, reason=reason)
    rejected = reject_proposal(proposal=proposal, moderator=moderator, reason="Add the plural.")
    assert (rejected.state, rejected.decided_by, rejected.reason) == (
        "rejected",
        moderator,
        "Add the plural.",
    )
    with pytest.raises(refusals.WordTaken, match="turned “sheaf” down"):
        propose(user=owner, name="sheaf")
    withdraw(user=owner, proposal_id=propose(user=owner, name="sheaf", other_forms=["sheaves"]).id)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert propose(user=owner, name="sheaf").state == "pending"


def test_a_proposal_is_decided_once(market, owner, moderator):
    proposal = propose(user=owner, name="sheaf")
    approve_proposal(proposal=proposal, moderator=moderator)
    for again in (approve_proposal, reject_proposal):
        with pytest.raises(refusals.AlreadyDecided, match="already been listed"):
            again(proposal=proposal, moderator=moderator, reason="Again.")
    with pytest.raises(refusals.AlreadyDecided):
        withdraw(user=owner, proposal_id=proposal.id)
    assert list(ModerationEntry.objects.values_list("moderator", "action")) == [
        (moderator.pk, "approve proposal")
    ]
