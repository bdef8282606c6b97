from datetime import timedelta
from functools import partial

import pytest

from market.models import Form, Settlement
from market.opening import settle_and_open
from market.proposals.deciding import approve_proposal, reject_proposal
from market.proposals.models import Claim, Proposal
from market.proposals.proposing import propose, withdraw
from tests.support import factories
from tests.support.factories import TUESDAY, publish
from tests.support.racing import race

pytestmark = pytest.mark.usefixtures("committing_db", "market")
WORDS = ["knot", "prime", "halo", "gene", "laser"]


def test_many_tabs_cannot_pass_the_limit(owner):
    race(*(partial(propose, user=owner, name=name) for name in [*WORDS, "sheaf"]))
    assert Proposal.objects.count() == 3


def test_of_many_proposers_of_one_word_one_succeeds():
    pairs = [("sheaf", "sheaves"), ("sheaves", "sheaf")] * 3
    users = [factories.user(f"player{number}") for number in range(6)]
    race(*(partial(propose, user=u, name=a, other_forms=[b]) for u, (a, b) in zip(users, pairs, strict=True)))
    assert (Proposal.objects.count(), Claim.objects.count()) == (1, 2)


def test_of_simultaneous_decisions_one_stands(owner, moderator):
    for name in WORDS:
        proposal = propose(user=owner, name=name)
        decide = {"proposal": proposal, "moderator": moderator, "reason": "Decided."}
        results = race(
            *(
                partial(decision, **decide)
                for decision in (approve_proposal, approve_proposal, reject_proposal)
            ),
            partial(withdraw, user=owner, proposal_id=proposal.id),
        )
        (outcome,) = (result for result in results if result != "already_decided")
        assert Form.objects.filter(text=name).exists() == (outcome.state == "approved")


def test_a_word_approved_during_settlements_misses_no_listing_and_settles_none_twice(owner, moderator):
    for turn, name in enumerate(WORDS):
        proposal = propose(user=owner, name=name)
        days = [TUESDAY + timedelta(days=7 * turn + number) for number in (1, 2)]
        for day in days:
            publish(day, [f"A {name}."], of=2, settle=False)
        approved, _ = race(partial(approve_proposal, proposal=proposal, moderator=moderator), settle_and_open)
        word = approved.word
        later = Settlement.objects.filter(day__gt=word.opened_after).values_list("day", flat=True)
        assert dict(word.prices.values_list("settlement__day", "used_by")) == dict.fromkeys(later, 1)
        assert set(word.usages.values_list("tally", flat=True)) == {TUESDAY, *days}
