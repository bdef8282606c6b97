import json

import pytest

from peerrev.labs import chairing, comments, founding, invitations, members
from peerrev.labs.agenda import counted
from peerrev.labs.models import Arrival, Lab, Membership
from peerrev.labs.sharing import addresses
from peerrev.moderation.reports.filing import report_comment
from peerrev.operations.backups.files import write_backup
from peerrev.personal_data.deletion import delete_account
from tests.peerrev.operations.test_backups import contents, run
from tests.peerrev.personal_data.test_personal_data import exported
from tests.peerrev.routes.labs_scene import stage
from tests.support import chat_stand_in
from tests.support.accounts import link_in
from tests.support.labs import add_member, discussed, found_lab, held_paper, person, suggested
from tests.support.racing import after


@pytest.fixture
def founder(owner):
    return found_lab(owner)


def test_her_export_has_her_part_in_a_lab_and_nobody_elses(founder):
    colleague = add_member(founder, "colleague")
    hers = suggested(founder, "2501.00001", comment="My view.", voters=[colleague])
    theirs = suggested(colleague, "2501.00002", comment="A colleague’s view.", voters=[founder])
    suggested(colleague, "2501.00003")
    chairing.set_presenter(member=founder, suggestion_id=theirs.pk, handle="owner")
    text = exported(founder.user)
    data = json.loads(text)

    def papers(section):
        return [row["paper"] for row in data[section]]

    assert [(lab["name"], lab["is_owner"]) for lab in data["labs"]] == [("Tuesday club", True)]
    assert (papers("lab_suggestions"), papers("lab_presentations")) == ([hers.arxiv_id], [theirs.arxiv_id])
    assert papers("lab_votes") == [hers.arxiv_id, theirs.arxiv_id]
    assert [row["text"] for row in data["lab_comments"]] == ["My view."]
    assert not [part for part in ("colleague", "2501.00003", founder.lab.invitation) if part in text]


def test_a_removed_member_keeps_her_words_and_learns_nothing_new(founder, other):
    suggested(add_member(founder, other), comment="My view.")
    members.remove_member(member=founder, handle="other")
    founding.rename_lab(member=founder, name="Better off")
    text = exported(other)
    assert "My view." in text and "Better off" not in text
    delete_account(user=other)
    assert [(each.comment_count, each.suggested_by) for each in counted(founder.lab)] == [(0, None)]


def test_deletion_passes_a_lab_on_and_ends_an_empty_one(founder):
    alone = found_lab(founder.user, "Only me")
    suggested(alone, comment="To myself.")
    senior, _ = add_member(founder, "senior"), add_member(founder, "junior")
    past = discussed(founder, comment="Mine.", voters=[senior])
    chairing.set_presenter(member=founder, suggestion_id=past.pk, handle="owner")
    comments.add_comment(member=senior, suggestion_id=past.pk, text="Theirs.")
    delete_account(user=founder.user)
    assert list(Lab.objects.all()) == [founder.lab]
    assert dict(Membership.objects.values_list("user__username", "is_owner")) == {
        "senior": True,
        "junior": False,
    }
    past = counted(founder.lab).get()
    assert (past.vote_count, past.suggested_by, past.presenter) == (1, None, None)
    assert [comment.text for comment in past.comments.all()] == ["Theirs."]


def test_two_owners_deleted_at_once_leave_an_owner(committing_db, founder, other):
    add_member(founder, other)
    add_member(founder, "heir")
    members.set_owner(member=founder, handle="other", is_owner=True)
    after(lambda: delete_account(user=founder.user), lambda: delete_account(user=other))
    assert list(Membership.objects.values_list("user__username", "is_owner")) == [("heir", True)]


def test_an_account_that_is_being_deleted_neither_joins_nor_writes(committing_db, founder, other):
    def join():
        invitations.join(user=other, invitation=founder.lab.invitation)

    writer = add_member(founder, "writer")
    assert after(lambda: delete_account(user=other), join) == "not_found"
    assert (
        after(lambda: delete_account(user=writer.user), lambda: suggested(writer, "2501.00001"))
        == "not_found"
    )
    assert list(Membership.objects.all()) == [founder]


def test_no_export_holds_a_secret_of_the_lab(db, settings):
    settings.CHAT_HOSTS = ["127.0.0.1:9"]
    scene = stage(held_paper(), "127.0.0.1:9")
    text = exported(scene.owner.user)
    withheld = [*scene.secrets, scene.owner.lab.webhook.sealed_address, "127.0.0.1"]
    assert scene.owner.lab.name in text and [each for each in withheld if each in text] == []


def test_a_password_reset_ends_her_read_only_addresses_and_nobody_elses(founder, client, mailoutbox):
    addresses.share(member=founder, kind="agenda")
    both = [
        addresses.addresses_of(member)["agenda"] for member in (founder, add_member(founder, "colleague"))
    ]
    client.post("/accounts/password/reset/", {"email": founder.user.email})
    form = client.get(link_in(mailoutbox[0]))["Location"]
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})
    assert [client.get(address).status_code for address in both] == [404, 200]


@pytest.mark.slow
def test_a_lab_comes_back_whole_from_a_backup(committing_db, settings, tmp_path):
    settings.CHAT_HOSTS = ["127.0.0.1:9"]
    scene = stage(held_paper(), "127.0.0.1:9")
    report_comment(member=scene.owner, comment_id=scene.names["comment"], ground="spam")
    Arrival.objects.create(user=person("newcomer"), invitation=scene.names["invitation"])
    write_backup(tmp_path / "site.backup")
    run(tmp_path / "restored", "restore", tmp_path / "site.backup")
    run(tmp_path / "restored", "backup", tmp_path / "again.backup")
    saved, restored = (contents(tmp_path / name) for name in ("site.backup", "again.backup"))
    tables = [name for name in saved if name.startswith(("labs.", "lab_chat.", "desk."))]
    assert len(tables) >= 11 and all(saved[name] and saved[name] == restored[name] for name in tables)
    assert chat_stand_in.SECRET not in str(saved)
