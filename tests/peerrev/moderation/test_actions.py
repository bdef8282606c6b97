from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.utils import timezone

from accounts.models import ModerationEntry
from market.amounts import show_credits
from market.models import Transfer, Word
from market.players.portfolios import cash_of
from papers.arxiv.models import FailedFetch, Follower
from papers.models import Listing, Paper
from peerrev.core.refusals import Refusal
from peerrev.moderation.actions import hours, papers, people, proposals, reports, staff, words
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.reports.filing import file_report
from tests.support.desk import act, logged, new_moderator, proposal_by, signed_in, text_of
from tests.support.factories import TUESDAY, buy, publish
from tests.support.live_market import assert_clean_books, at, closed_as, fresh, go_live, mark, order
from tests.support.racing import after


def test_a_word_is_frozen_unfrozen_and_delisted_at_the_payout_shown(agent, desk, owner):
    buy(owner, agent, 10)
    for action, state in [("freeze", "frozen"), ("unfreeze", "trading")]:
        assert act(desk, agent, action).url == desk_url(agent)
        assert fresh(agent).state == state
    confirmation, before = text_of(desk.get(f"{desk_url(agent)}delist/")), cash_of(owner)
    assert fresh(agent).state == "trading"
    act(desk, agent, "delist")
    assert f"Payout {show_credits(cash_of(owner) - before)}" in confirmation
    assert "cannot be undone" in confirmation
    assert logged() == [("mo", action, str(agent.id)) for action in ("freeze", "unfreeze", "delist")]
    assert_clean_books()


STAKES = [lambda user: buy(user, "agent", 1), lambda user: order(user, "buy", 1, 150)]


@pytest.mark.parametrize("stake", STAKES)
def test_a_moderator_with_a_stake_in_a_word_cannot_decide_about_it(agent, moderator, desk, owner, stake):
    stake(moderator)
    report = file_report(reporter=owner, target=agent, ground="rigged")
    assert "another moderator must decide" in text_of(desk.get(desk_url(agent)))
    for row, action in [(agent, "freeze"), (agent, "unfreeze"), (agent, "delist"), (report, "dismiss")]:
        assert act(desk, row, action).status_code == 403
    assert (fresh(agent).state, logged()) == (Word.State.TRADING, [])


@pytest.mark.parametrize("stake", STAKES)
@pytest.mark.parametrize("action", [words.freeze, words.delist])
def test_nor_if_the_stake_is_taken_at_the_same_moment(committing_db, agent, moderator, stake, action):
    outcome = after(lambda: stake(moderator), lambda: action(moderator=moderator, word=agent, reason="Why."))
    assert (outcome, fresh(agent).state, logged()) == ("permission_denied", Word.State.TRADING, [])


def test_every_action_needs_a_moderator_and_a_reason_or_changes_nothing(agent, chief, owner, other):
    buy(owner, agent, 1)
    paper, proposal = Paper.objects.first(), proposal_by(owner)
    report = file_report(reporter=owner, target=paper, ground="garbled")
    calls = [
        (words.freeze, {"word": agent}),
        (words.delist, {"word": agent}),
        (papers.hide, {"paper": paper}),
        (papers.retry_fetching, {}),
        (hours.close_market, {}),
        (proposals.approve, {"proposal": proposal}),
        (proposals.reject, {"proposal": proposal}),
        (reports.uphold, {"report": report}),
        (people.suspend, {"user": owner, "scope": "trading", "until": None}),
        (people.rename, {"user": owner, "handle": "renamed"}),
        (people.exclude_from_rankings, {"user": owner}),
        (people.reverse_transfer, {"transfer": Transfer.objects.get(kind="fee")}),
        (staff.appoint, {"user": owner}),
    ]

    def everything():
        rows = (agent, paper, proposal, report, owner, owner.player)
        return [list(type(row).objects.order_by("pk").values()) for row in rows], closed_as(), logged()

    before = everything()
    for service, arguments in calls:
        with pytest.raises(Refusal, match="Only a"):
            service(moderator=other, reason="A reason.", **arguments)
        with pytest.raises(Refusal, match="reason"):
            service(moderator=chief, reason=" ", **arguments)
    assert everything() == before
    assert not Follower.objects.filter(is_round_requested=True).exists()


def test_a_refusal_shows_on_the_form_and_keeps_what_was_typed(agent, desk, owner, other):
    page = act(desk, owner, "rename", "It is rude.", handle="OTHER")
    assert "That handle is taken" in page.text and "It is rude." in page.text
    assert "Give a reason" in act(desk, agent, "freeze", "").text
    assert "Leave the player’s handle" in act(desk, owner, "exclude", "Owner cheats.").text
    assert logged() == []


def test_a_proposal_is_decided_with_a_reason_that_the_proposer_sees(agent, desk, owner, owner_client):
    proposal = proposal_by(owner)
    assert "acts" in text_of(desk.get("/admin/"), "//*[@id='proposals']")
    assert "Would open at" in text_of(desk.get(desk_url(proposal)))
    act(desk, proposal, "reject", "Too vague.")
    assert "Too vague." in owner_client.get("/market/proposals/").text
    assert "already" in act(desk, proposal, "approve").text
    act(desk, proposal_by(owner, "agent acts"), "approve")
    assert buy(owner, "agent acts", 1).shares == 1
    assert [action for _, action, _ in logged()] == ["reject proposal", "approve proposal"]


def test_only_a_lone_moderator_decides_their_own_proposal(agent, moderator, desk, chief):
    proposal = proposal_by(moderator)
    assert act(desk, proposal, "approve").status_code == 403
    chief.delete()
    act(desk, proposal, "approve")
    assert logged() == [("mo", "approve proposal", str(proposal.id))]


def test_a_suspension_has_a_reason_and_an_expiry(agent, desk, owner):
    act(desk, owner, "suspend", "Spare accounts.", scope="trading", days=2)
    with pytest.raises(Refusal, match="Spare accounts"):
        buy(fresh(owner), agent, 1)
    assert "owner" in text_of(desk.get("/admin/accounts/user/?show=suspended"))
    with time_machine.travel(timezone.now() + timedelta(days=2, minutes=1)):
        buy(fresh(owner), agent, 1)
    act(desk, owner, "suspend", scope="signing_in", days="")
    assert (fresh(owner).suspension, fresh(owner).suspended_until) == ("signing_in", None)
    act(desk, owner, "lift-suspension")
    assert fresh(owner).suspension == ""


def test_renaming_and_excluding_show_on_the_leaderboard_at_once(agent, desk, owner, client):
    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."], of=10)
    assert "/players/owner/" in client.get("/leaderboard/").text
    act(desk, owner, "rename", handle="player-one")
    assert "/players/player-one/" in client.get("/leaderboard/").text
    act(desk, owner, "exclude")
    assert "player-one" not in client.get("/leaderboard/").text
    act(desk, owner, "include")
    assert "player-one" in client.get("/leaderboard/").text
    assert "owner" not in str(list(ModerationEntry.objects.values()))


def test_a_transfer_is_reversed_once_and_never_by_its_own_player(agent, moderator, desk, owner):
    theirs, own = (buy(user, agent, 10).transfers.get(kind="fee") for user in (owner, moderator))
    before = cash_of(owner)
    assert show_credits(before - theirs.amount) in text_of(desk.get(f"{desk_url(theirs)}reverse/"))
    act(desk, theirs, "reverse")
    assert "reversed already" in act(desk, theirs, "reverse").text
    assert act(desk, own, "reverse").status_code == 403
    assert cash_of(owner) == before - theirs.amount
    assert logged() == [("mo", "reverse a transfer", str(owner.pk))]
    assert_clean_books()


def test_the_market_is_closed_and_opened_from_the_front_page(agent, desk, client):
    desk.post("/admin/close-market/", {"reason": "Checking the books."})
    assert "Checking the books." in client.get("/market/").text
    assert "Lift the close" in desk.get("/admin/").text
    desk.post("/admin/lift-close/", {"reason": "They balance."})
    assert closed_as() is None
    assert "Lift the close: " not in text_of(desk.get("/admin/accounts/moderationentry/"))
    assert [action for _, action, _ in logged()] == ["close the market", "lift the close"]


@pytest.mark.parametrize("has_begun", [True, False])
def test_a_listing_that_does_not_come_is_retried_then_voided(agent, moderator, has_begun):
    with time_machine.travel(at(TUESDAY, "09:00")):
        go_live()
        for days in range(2, 32):
            mark(TUESDAY - timedelta(days=days), Listing.State.VOID)
        if has_begun:
            mark(TUESDAY, Listing.State.INCOMPLETE)
        FailedFetch.objects.create(url="http://127.0.0.1:9/rss/cs.DC", reason="It answered 503")
        desk = signed_in(moderator)
        front = desk.get("/admin/").text
        assert f"/admin/papers/listing/{TUESDAY}/void/" in front and "It answered 503" in front
        desk.post("/admin/retry-fetching/", {"reason": "It may be back."})
        assert Follower.objects.get().is_round_requested and closed_as() is not None
        act(desk, Listing(day=TUESDAY), "void")
        assert closed_as() is None
    assert [action for _, action, _ in logged()] == ["retry fetching", "void"]


def test_only_an_admin_appoints_and_dismisses_and_it_is_logged(chief, desk, owner, owner_client):
    assert act(desk, owner, "appoint").status_code == 403
    act(signed_in(chief), owner, "appoint")
    assert owner_client.get("/admin/").status_code == 200
    act(signed_in(chief), owner, "dismiss")
    assert owner_client.get("/admin/", follow=True).status_code == 403
    assert [action for _, action, _ in logged()] == ["appoint as moderator", "dismiss as moderator"]


def test_only_an_admin_turns_off_a_lost_second_factor(chief, desk, owner):
    Authenticator.objects.create(user=owner, type="totp", data={"secret": "x"})
    assert act(desk, owner, "turn-off-two-factor").status_code == 403
    act(signed_in(chief), owner, "turn-off-two-factor")
    assert not Authenticator.objects.exists()


def test_a_moderator_cannot_act_on_themselves_a_colleague_or_an_admin(chief, moderator, desk):
    for user in (moderator, new_moderator("colleague"), chief):
        for action in ("suspend", "rename", "exclude"):
            assert act(desk, user, action, scope="trading", handle="new").status_code == 403
    assert logged() == []
