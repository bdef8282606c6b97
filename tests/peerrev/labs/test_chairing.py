from datetime import timedelta

import pytest
from django.db.models import F

from peerrev.labs import agenda, chairing, members, suggesting
from peerrev.labs.models import Suggestion
from tests.support.labs import add_member, discussed, found_lab, refused, suggested

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner():
    return found_lab()


@pytest.fixture
def mia(owner):
    return add_member(owner, "mia")


def order(owner):
    return list(agenda.agenda_of(owner.lab))


def let_pass(**time):
    Suggestion.objects.update(wanted_at=F("wanted_at") - timedelta(**time))
    chairing.lapse_old_suggestions()


def test_the_agenda_goes_by_votes_and_then_by_age(owner, mia):
    a, b, c = suggested(owner), suggested(owner), suggested(owner, voters=[mia])
    assert order(owner) == [c, a, b]


def test_what_an_owner_has_placed_stays_put_and_the_rest_follow_the_votes(owner, mia):
    a, b, c, d = (suggested(owner) for _ in range(4))
    for _ in range(2):
        chairing.move(member=owner, suggestion_id=a.pk, beside=b.pk, below=True)
    suggesting.vote(member=mia, suggestion_id=d.pk)
    assert order(owner) == [b, a, d, c]
    chairing.move(member=owner, suggestion_id=c.pk)
    assert order(owner) == [c, b, a, d]
    chairing.reorder(member=owner, suggestion_ids=[])
    assert order(owner) == [d, a, b, c]


def test_only_an_owner_reorders_and_only_her_own_agenda(owner, mia):
    hers, foreign = suggested(mia), suggested(found_lab("other"))
    assert refused(chairing.move, member=mia, suggestion_id=hers.pk) == "owners_only"
    assert refused(chairing.reorder, member=mia, suggestion_ids=[]) == "owners_only"
    assert refused(chairing.reorder, member=owner, suggestion_ids=[foreign.pk]) == "not_found"


def test_an_offer_to_present_displaces_nobody(owner, mia):
    item = suggested(owner).pk
    assert refused(chairing.set_presenter, member=mia, suggestion_id=item, handle="olive") == "owners_only"
    chairing.offer_to_present(member=mia, suggestion_id=item)
    for service in (chairing.offer_to_present, chairing.step_back):
        assert refused(service, member=owner, suggestion_id=item) == "has_presenter"
    assert chairing.set_presenter(member=owner, suggestion_id=item, handle="olive").presenter == owner.user
    assert refused(chairing.set_presenter, member=mia, suggestion_id=item, handle=None) == "has_presenter"


def test_the_presenter_may_mark_her_paper_discussed_and_undo_it(owner, mia):
    first, item = suggested(owner), suggested(owner)
    chairing.move(member=owner, suggestion_id=item.pk)
    assert refused(chairing.mark_discussed, member=mia, suggestion_id=item.pk) == "owners_only"
    chairing.offer_to_present(member=mia, suggestion_id=item.pk)
    chairing.mark_discussed(member=mia, suggestion_id=item.pk)
    assert (order(owner), list(agenda.archive_of(owner.lab))) == ([first], [item])
    chairing.put_back(member=mia, suggestion_id=item.pk)
    assert order(owner) == [item, first]


def test_a_paper_put_back_has_nothing_of_those_who_have_left(owner, mia):
    item = discussed(owner, voters=[mia])
    chairing.set_presenter(member=owner, suggestion_id=item.pk, handle="mia")
    members.remove_member(member=owner, handle="mia")
    chairing.put_back(member=owner, suggestion_id=item.pk)
    assert [(each.vote_count, each.presenter) for each in order(owner)] == [(1, None)]


def test_a_paper_lapses_four_weeks_after_its_last_vote_unless_it_has_a_presenter(owner, mia):
    forgotten, wanted, promised = (suggested(owner) for _ in range(3))
    done = discussed(owner)
    chairing.offer_to_present(member=mia, suggestion_id=promised.pk)
    let_pass(days=27)
    assert len(order(owner)) == 3
    suggesting.vote(member=mia, suggestion_id=wanted.pk)
    let_pass(days=2)
    assert order(owner) == [wanted, promised]
    assert (list(agenda.lapsed_of(owner.lab)), list(agenda.archive_of(owner.lab))) == ([forgotten], [done])
