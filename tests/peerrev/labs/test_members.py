import pytest

from peerrev.labs import agenda, chairing, founding, invitations, members, suggesting
from peerrev.labs.models import Lab
from tests.support.labs import add_member, found_lab, person, refused, suggested

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner():
    return found_lab()


@pytest.fixture
def mia(owner):
    return add_member(owner, "mia")


@pytest.mark.parametrize("name", ["", " \t", "\u200b", "\0", "x" * 81])
def test_a_lab_needs_a_name_that_shows_and_fits(name):
    assert refused(founding.create_lab, user=person("olive"), name=name) == "invalid_name"


@pytest.mark.parametrize(
    "spelling", ["{}", " {}\n", "https://site.example/labs/join/{}/", "<s.example/labs/join/{}?a=b>."]
)
def test_an_invitation_is_taken_as_it_is_pasted(owner, spelling):
    for _ in range(2):
        invitations.join(user=person("mia"), invitation=spelling.format(owner.lab.invitation))
    assert owner.lab.memberships.count() == 2


@pytest.mark.parametrize("change", [invitations.renew_invitation, invitations.revoke_invitation])
def test_an_old_invitation_admits_nobody(owner, mia, change):
    assert refused(change, member=mia) == "owners_only"
    change(member=owner)
    for invitation in (owner.lab.invitation, "", "None", "\0" * 24):
        assert refused(invitations.join, user=person("nina"), invitation=invitation) == "not_found"


def test_a_removed_member_needs_a_new_invitation_and_one_who_left_does_not(owner, mia):
    members.remove_member(member=mia, handle="mia")
    add_member(owner, "mia")
    members.remove_member(member=owner, handle="MIA")
    assert refused(invitations.join, user=mia.user, invitation=owner.lab.invitation) == "not_found"
    assert refused(suggesting.suggest, member=mia, paper="1706.03762") == "not_found"
    assert add_member(owner, "nina")
    invitations.renew_invitation(member=owner)
    assert not add_member(owner, "mia").is_owner


def test_who_leaves_takes_her_votes_and_offers_and_leaves_her_words(owner, mia):
    item = suggested(mia, comment="Read it", voters=[owner])
    chairing.offer_to_present(member=mia, suggestion_id=item.pk)
    members.remove_member(member=mia, handle="mia")
    [left] = agenda.agenda_of(owner.lab)
    assert (left.vote_count, left.comment_count, left.presenter) == (1, 1, None)


def test_a_member_cannot_act_as_an_owner(mia):
    assert refused(members.remove_member, member=mia, handle="olive") == "owners_only"
    assert refused(members.set_owner, member=mia, handle="mia", is_owner=True) == "owners_only"
    assert refused(founding.rename_lab, member=mia, name="Mine") == "owners_only"
    assert (
        refused(founding.set_meeting, member=mia, weekday=None, time=None, time_zone="UTC") == "owners_only"
    )
    assert refused(founding.delete_lab, member=mia) == "owners_only"


def test_the_last_owner_can_neither_leave_nor_step_down(owner, mia):
    assert refused(members.remove_member, member=owner, handle="olive") == "last_owner"
    assert refused(members.set_owner, member=owner, handle="olive", is_owner=False) == "last_owner"


def test_a_deleted_owner_leaves_her_lab_to_the_member_of_longest_standing(owner, mia):
    add_member(owner, "abe")
    found_lab(owner.user, "Hers alone")
    members.leave_every_lab(user=owner.user)
    roles = [(each.user.username, each.is_owner) for each in members.members_of(Lab.objects.get())]
    assert roles == [("mia", True), ("abe", False)]
