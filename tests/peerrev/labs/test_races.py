"""Limits and ownership hold when two requests meet."""

from functools import partial

import pytest

from peerrev.labs import comments, founding, invitations, limits, members, suggesting
from peerrev.labs.models import Lab, Membership, Suggestion, Vote
from peerrev.personal_data.deletion import delete_account
from tests.support.labs import add_member, found_lab, person, suggested
from tests.support.racing import after, race

pytestmark = pytest.mark.usefixtures("committing_db")


def joining(owner, who):
    return partial(invitations.join, user=person(who), invitation=owner.lab.invitation)


def two_owners():
    olive = found_lab()
    add_member(olive, "otto")
    add_member(olive, "mia")
    return olive, members.set_owner(member=olive, handle="otto", is_owner=True)


def owners():
    return list(Membership.objects.filter(is_owner=True).values_list("user__username", flat=True))


def test_the_last_place_in_a_lab_goes_to_one(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    owner = found_lab()
    assert after(joining(owner, "mia"), joining(owner, "nina")) == "limit_reached"


def test_nobody_passes_her_limit_by_making_a_lab_while_joining_one(monkeypatch):
    monkeypatch.setattr(limits, "MOST_LABS", 1)
    making = partial(founding.create_lab, user=person("mia"), name="Hers")
    assert after(joining(found_lab(), "mia"), making) == "limit_reached"


def test_the_last_suggestion_and_the_last_comment_go_to_one(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ON_AGENDA", 1)
    monkeypatch.setattr(limits, "MOST_COMMENTS", 1)
    olive, otto = two_owners()
    assert (
        after(partial(suggested, olive, "1706.03762"), partial(suggested, otto, "1706.03763"))
        == "limit_reached"
    )
    say = partial(comments.add_comment, suggestion_id=Suggestion.objects.get().pk, text="Yes")
    assert after(partial(say, member=olive), partial(say, member=otto)) == "limit_reached"


def test_one_paper_suggested_at_once_is_one_suggestion_with_a_vote_each():
    both = two_owners()
    outcomes = race(*(partial(suggesting.suggest, member=each, paper="1706.03762") for each in both * 2))
    assert sorted(is_new for _, is_new in outcomes) == [False, False, False, True]
    assert Vote.objects.count() == 2


@pytest.mark.parametrize(
    ("handles", "outcome"), [(("olive", "otto"), "last_owner"), (("otto", "olive"), "not_found")]
)
def test_two_owners_cannot_both_leave_or_remove_each_other(handles, outcome):
    pairs = zip(two_owners(), handles, strict=True)
    assert after(*(partial(members.remove_member, member=by, handle=whom) for by, whom in pairs)) == outcome
    assert len(owners()) == 1


def test_two_owners_deleting_their_accounts_leave_the_lab_to_a_member():
    after(*(partial(delete_account, user=each.user) for each in two_owners()))
    assert owners() == ["mia"]


def test_nobody_joins_by_a_link_being_revoked_or_with_an_account_being_deleted():
    owner = found_lab()
    assert after(partial(delete_account, user=person("mia")), joining(owner, "mia")) == "not_found"
    assert after(partial(invitations.revoke_invitation, member=owner), joining(owner, "nina")) == "not_found"


def test_nothing_is_added_to_a_lab_being_deleted():
    olive, otto = two_owners()
    assert (
        after(partial(founding.delete_lab, member=olive), partial(suggested, otto, "1706.03762"))
        == "not_found"
    )
    assert not Lab.objects.exists()
