import json
from datetime import timedelta
from decimal import Decimal

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from market.amounts import as_credits
from market.models import Player
from market.players.portfolios import cash_of
from papers import taxonomy
from papers.library.saving import save_paper
from papers.models import Paper
from papers.picks.ratings import rate
from papers.reading import marks, watches
from peerrev.digest.subscriptions import set_frequency
from peerrev.feeds.keys import issue_feed_key
from peerrev.labs import chairing, members
from peerrev.moderation.actions import people, proposals, reports
from peerrev.moderation.moderators import appoint_moderator
from peerrev.moderation.reports.filing import file_report, report_comment
from peerrev.operations.auditing import audit_findings
from peerrev.personal_data.deletion import delete_account
from peerrev.personal_data.inventory import STORES
from tests.support import factories
from tests.support.accounts import code_for, is_signed_in, sign_in
from tests.support.calls import add_history, call
from tests.support.desk import logged, proposal_by, signed_in
from tests.support.factories import MONDAY, PASSWORD, TUESDAY, buy, publish
from tests.support.labs import add_member, found_lab, suggested
from tests.support.libraries import import_and_tag
from tests.support.live_market import fresh, order
from tests.support.racing import after

# Whatever the leaver types holds this, so that one search of the database finds any that is left.
MARK = "zyzzyva"


@pytest.fixture
def leaver(agent, chief, other, settings):
    """Has used everything."""
    settings.EMAIL_URL = "consolemail://"
    user, paper = factories.user(MARK), Paper.objects.first()
    for player in (user, other):
        buy(player, agent, 10)
    publish(TUESDAY, ["An agent.", f"A {MARK[::-1]} sheaf."], of=10)
    order(user, "buy", 1, 50, key=MARK)
    add_history()
    call(user)
    watches.watch_subjects(user=user, subjects=[taxonomy.subject("cs.DC")])
    watches.watch_search(user=user, query=MARK)
    watches.set_filters(user=user, cross_lists=True, replacements=False, mutes=[MARK])
    marks.mark_read(user=user, papers={MONDAY: [paper.id]})
    save_paper(user=user, paper=paper, note=f"{MARK}’s note")
    import_and_tag(user, MARK)
    rate(user=user, paper=paper, rating=1)
    user.interests.create(given_name=MARK, description=MARK)
    issue_feed_key(user=user)
    issue_token(user=user, name=MARK, can_trade=True)
    set_frequency(user=user, frequency="daily")
    proposals.approve(moderator=chief, proposal=proposal_by(user, "sheaf"), reason="Good.")
    proposals.reject(moderator=chief, proposal=proposal_by(user), reason="Vague.")
    proposal_by(user, MARK[::-1])
    file_report(reporter=user, target=other, ground="other", text=f"Signed, {MARK}")
    file_report(reporter=other, target=user, ground="handle", text=f"Another’s view of {MARK}")
    file_report(reporter=other, target=agent, ground="rigged", text=f"By {MARK.upper()}, or {user.email}.")
    take_part_in_labs(user, other, chief)
    people.suspend(moderator=chief, user=user, scope="trading", until=None, reason="Spare accounts.")
    appoint_moderator(user=user)
    people.exclude_from_rankings(moderator=user, user=other, reason="Testing.")
    Client().post("/accounts/login/", {"login": user.email, "password": PASSWORD})
    Authenticator.objects.create(user=user, type="totp", data={"secret": "the second factor"})
    Client().post("/accounts/login/", {"login": MARK, "password": PASSWORD})  # and stops at the code
    Client().post("/accounts/password/reset/", {"email": user.email})  # and its mail waits
    return fresh(user)


def take_part_in_labs(user, other, chief):
    own, theirs = found_lab(user, MARK), found_lab(other)
    chairing.set_presenter(member=own, suggestion_id=suggested(own, "2501.00001").pk, handle=MARK)
    guest = add_member(theirs, user)
    for paper in ("2501.00002", "2501.00003"):
        comment = suggested(guest, paper, comment=f"{MARK} says so.").comments.get()
        report = report_comment(member=theirs, comment_id=comment.pk, ground="spam")
    reports.remove_comment(moderator=chief, report=report, reason="Spam.")
    members.remove_member(member=theirs, handle=MARK)


def exported(user):
    response = signed_in(user).post("/accounts/export/")
    assert (
        response["Content-Disposition"].startswith("attachment") and "no-store" in response["Cache-Control"]
    )
    return response.getvalue().decode()


def tables_with(text):
    found = {
        model._meta.label_lower
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed
        if text in str(list(model._base_manager.values_list())).lower()
    }
    return found | {"session" for session in Session.objects.all() if text in str(session.get_decoded())}


def test_export_and_deletion_have_a_decision_for_every_relation_to_a_person():
    relations = {
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (User, Player)
    }
    assert {(store.model, store.field) for store in STORES} == relations


def test_the_export_has_everything_of_ones_own_and_no_secret(leaver):
    text = exported(leaver)
    data = json.loads(text)
    assert [name for name, section in data.items() if not section] == []
    assert data["account"]["email"] == leaver.email
    assert data["library"][0]["note"] == f"{MARK}’s note"
    assert data["marked_read"][0]["papers"] == [data["library"][0]["paper"]]
    assert [(trade["word"], trade["shares"]) for trade in data["trades"]] == [("agent", 10)]
    cash = sum(Decimal(transfer["amount"]) for transfer in data["transfers"])
    assert cash == Decimal(data["player"][0]["cash"]) == as_credits(cash_of(leaver))
    assert data["moderation_of_you"][0]["reason"] == "Spare accounts."
    secrets = [leaver.password, leaver.api_tokens.get().digest, leaver.feed_key.secret, leaver.digest.token]
    for withheld in [*secrets, "the second factor", "Another’s view", "other@example.org", "/reset/key/"]:
        assert withheld not in text


def test_deletion_leaves_nothing_personal_and_the_books_balanced(leaver, other, agent):
    bystander, price = signed_in(other), fresh(agent).price
    assert {"session", "accounts.user", "desk.report", "market.order", "accounts.outgoingmail"} < tables_with(
        MARK
    )
    assert "proposals.claim" in tables_with(MARK[::-1])
    assert signed_in(leaver).post("/accounts/delete/", {"password": PASSWORD}).url == "/"

    assert tables_with(MARK) == set()
    assert tables_with(MARK[::-1]) == {"papers.paper"}
    left = {store.model.__name__ for store in STORES if store.rows_of(leaver).exists()}
    assert left == {
        "Player",
        "Trade",
        "Call",
        "Transfer",
        "ModerationEntry",
        "Proposal",
        "Report",
        "ReportedComment",
    }
    gone = fresh(leaver)
    assert gone.username == f"deleted-{leaver.pk}"
    assert not (gone.is_active or gone.is_staff or gone.has_usable_password() or gone.suspension_reason)
    assert (cash_of(gone), audit_findings()) == (0, [])
    assert fresh(agent).price < price  # their shares were sold
    assert bystander.get("/accounts/settings/").status_code == 200
    assert Session.objects.count() == 1


def test_a_handle_leaves_others_reports_visibly_and_only_where_it_can_mean_them(agent, other, chief):
    older = file_report(reporter=chief, target=agent, ground="rigged", text="A ring is at it.")
    ring = factories.user("ring")
    newer = file_report(reporter=other, target=agent, ground="rigged", text="Ring is cornering it.")
    delete_account(user=ring)
    assert [fresh(older).text, fresh(newer).text] == ["A ring is at it.", "[removed] is cornering it."]


def test_the_site_and_the_desk_carry_on_without_them(leaver, chief, client):
    delete_account(user=leaver)
    delete_account(user=leaver)
    publish(TUESDAY.replace(day=5), ["An agent."], of=10)
    for address in ("/leaderboard/", "/words/agent/", "/words/sheaf/"):
        assert "deleted-" not in client.get(address).text
    admin = signed_in(chief)
    assert "since deleted" in admin.get("/admin/accounts/moderationentry/").text
    assert "a deleted account" in admin.get("/admin/").text
    assert "has been deleted" in admin.get(f"/admin/accounts/user/{leaver.pk}/").text
    client.post("/accounts/signup/", {"username": MARK, "email": leaver.email, "password1": PASSWORD})
    assert User.objects.get(username=MARK).pk != leaver.pk
    assert audit_findings() == []


def test_deletion_needs_the_password_and_limits_guesses(owner, owner_client, client):
    assert "cannot be undone" in owner_client.get("/accounts/delete/").text
    assert "not your password" in owner_client.post("/accounts/delete/", {"password": "wrong"}).text
    statuses = [owner_client.post("/accounts/delete/", {"password": "x"}).status_code for _ in range(21)]
    assert 429 in statuses and fresh(owner).is_active
    for address in ("/accounts/export/", "/accounts/delete/"):
        assert client.post(address).url.startswith("/accounts/login/")
        assert address in owner_client.get("/accounts/settings/").text


def test_someone_who_only_read_can_export_and_leave(owner):
    assert json.loads(exported(owner))["trades"] == []
    delete_account(user=owner)
    assert not fresh(owner).is_active and not Player.objects.exists()


def test_someone_suspended_from_signing_in_can_export_and_leave_and_no_more(owner, chief, client, settings):
    settings.CONTACT = "keeper@example.org"
    people.suspend(moderator=chief, user=owner, scope="signing_in", until=None, reason="Spare accounts.")
    page = sign_in(client)
    assert page.status_code == 403
    assert all(part in page.text for part in ("mailto:keeper@", "/accounts/export/", "/accounts/delete/"))
    assert not is_signed_in(client)
    assert json.loads(client.post("/accounts/export/").getvalue())["account"]["handle"] == "owner"
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert client.post("/accounts/export/").url.startswith("/accounts/login/")
    sign_in(client)
    assert "has been deleted" in client.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    assert not fresh(owner).is_active


def test_but_only_after_their_second_factor(owner, chief, client):
    people.suspend(moderator=chief, user=owner, scope="signing_in", until=None, reason="Spare accounts.")
    Authenticator.objects.create(user=owner, type="totp", data={"secret": "A" * 32})
    step = sign_in(client).url
    assert client.post("/accounts/export/").url.startswith("/accounts/login/")
    assert "Spare accounts." in client.post(step, {"code": code_for("A" * 32)}).text
    assert client.post("/accounts/export/").status_code == 200


def test_a_rename_cannot_name_an_account_that_is_being_deleted(committing_db, agent, moderator, owner):
    def rename():
        people.rename(moderator=moderator, user=owner, handle="back-again", reason="Rude.")

    assert after(lambda: delete_account(user=owner), rename) == "refused"
    assert (fresh(owner).username, logged()) == (f"deleted-{owner.pk}", [])
