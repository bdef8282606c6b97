"""The desk's forms and the report's, sent twice, sent late, or sent after the session has ended."""

from functools import partial

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from lxml import html

from accounts.models import ModerationEntry
from market.models import Transfer
from papers.models import Listing, Paper
from peerrev.moderation.admin import desk as site
from peerrev.moderation.admin import front
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.models import Report
from peerrev.moderation.reports.filing import file_report, report_comment
from tests.support.calls import add_history, call
from tests.support.desk import act, logged, proposal_by, signed_in, text_of
from tests.support.factories import PASSWORD, TUESDAY, buy
from tests.support.labs import add_member, found_lab, suggested
from tests.support.live_market import closed_as, fresh, go_live, mark
from tests.support.racing import after


def form_on(client, address, page=None, **typed):
    """A function that sends the page's form, with its hidden fields."""
    form = html.fromstring((page or client.get(address)).text).xpath("//main//form[not(@id)]")[-1]
    fields = {
        name: [value for key, value in form.form_values() if key == name] for name, _ in form.form_values()
    }
    return partial(client.post, form.action or address, fields | typed, follow=True)


def test_every_action_sent_twice_succeeds_twice_and_is_logged_once(agent, chief, owner, other):
    buy(owner, agent, 1)
    Authenticator.objects.create(user=owner, type="totp", data={"secret": "x"})
    paper = Paper.objects.first()
    reports = [
        file_report(reporter=other, target=each, ground="other", text="By Ann.") for each in (paper, owner)
    ]
    comment = suggested(found_lab(owner), comment="Rude.").comments.get()
    reporter = add_member(owner.lab_memberships.get(), other)
    add_history()
    steps = [
        (None, "close-market lift-close retry-fetching list-opening-words"),
        (call(owner).phrase, "block unblock void"),
        (paper, "hide restore"),
        (agent, "freeze unfreeze delist"),
        (owner, "suspend lift-suspension rename exclude include appoint dismiss turn-off-two-factor"),
        (Transfer.objects.get(kind="fee"), "reverse"),
        (proposal_by(other, "acts"), "approve"),
        (proposal_by(other, "nothing"), "reject"),
        (reports[0], "redact uphold"),
        (reports[1], "dismiss"),
        (report_comment(member=reporter, comment_id=comment.pk, ground="spam"), "remove-comment"),
        (Listing(day=TUESDAY), "void"),
    ]
    admin, untried = signed_in(chief), {None: front.ACTIONS}
    untried |= {model: pages.row_actions for model, pages in site._registry.items()}
    untried = {(model, action.slug): action for model, actions in untried.items() for action in actions}
    for row, slugs in steps:
        for slug in slugs.split():
            if isinstance(row, Listing):
                go_live()
                mark(TUESDAY, Listing.State.INCOMPLETE)
            action, before = untried.pop((row and type(row), slug)), len(logged())
            address = f"{desk_url(row) if row else '/admin/'}{slug}/"
            send = form_on(admin, address, reason="For a reason.", handle="renamed", name="ann")
            assert [action.outcome in text_of(send()) for _ in range(2)] == [True, True], address
            upheld = slug == "remove-comment"  # its report has a line too
            assert len(logged()) == before + 1 + upheld, address
    assert untried == {}


def test_closing_the_market_twice_at_once_logs_once(committing_db, agent, moderator):
    close = partial(front.ACTIONS[0].service, moderator=moderator, reason="Checking.")
    after(close, close)
    assert len(logged()) == 1


def test_an_old_page_does_not_lift_a_close_that_it_never_showed(agent, desk, chief):
    desk.post("/admin/close-market/", {"reason": "Checking."})
    send = form_on(desk, "/admin/lift-close/", reason="All is well.")
    signed_in(chief).post("/admin/close-market/", {"reason": "The books are wrong."})
    page = send()
    assert "The books are wrong." in text_of(page) and "All is well." in text_of(page)
    assert closed_as() is not None
    form_on(desk, "/admin/lift-close/", page)()
    assert closed_as() is None


def test_nor_replace_anothers_suspension_though_one_can_correct_ones_own(desk, chief, owner):
    send = form_on(desk, f"{desk_url(owner)}suspend/", reason="Rude.")
    send()
    desk.post(send.args[0], send.args[1] | {"days": ""})
    assert (fresh(owner).suspension, fresh(owner).suspended_until) == ("trading", None)
    act(signed_in(chief), owner, "suspend", "Threats.", scope="signing_in")
    assert "this page was old" in send().text
    assert fresh(owner).suspension == "signing_in"


@pytest.mark.parametrize("is_rewritten", [True, False])
def test_nor_close_a_report_that_was_made_or_rewritten_since(agent, desk, owner, other, is_rewritten):
    report = file_report(reporter=owner, target=agent, ground="rigged")
    send = form_on(desk, f"{desk_url(report)}dismiss/", reason="No evidence.", with_others="on")
    file_report(
        reporter=owner if is_rewritten else other, target=agent, ground="rigged", text="Here is some."
    )
    page = text_of(send())
    assert "this page was old" in page and "Here is some." in page and logged() == []


def test_a_second_tab_does_not_overwrite_a_report_that_it_never_showed(agent, owner_client):
    address = "/report/word/agent/"
    first, second = (form_on(owner_client, address, ground="rigged", text=text) for text in ("One.", "Two."))
    assert all("Thank you" in text_of(first()) for _ in range(2))
    page = second()
    assert "One." in text_of(page) and "Two." in text_of(page) and Report.objects.get().text == "One."
    form_on(owner_client, address, page)()
    assert Report.objects.get().text == "Two."


@pytest.mark.parametrize(
    ("address", "typed", "model"),
    [
        ("/report/word/agent/", {"ground": "rigged", "text": "At some length."}, Report),
        ("/admin/close-market/", {"reason": "At some length."}, ModerationEntry),
    ],
)
def test_what_was_typed_survives_an_ended_session(agent, desk, address, typed, model):
    send = form_on(desk, address, **typed)
    Session.objects.all().delete()
    sign_in = send().redirect_chain[-1][0]
    page = desk.post(sign_in, {"login": "mo", "password": PASSWORD}, follow=True)
    assert "At some length." in text_of(page) and not model.objects.exists()
    form_on(desk, None, page)()
    assert "At some length." in model.objects.values_list().get()


def test_a_name_is_redacted_and_the_log_does_not_keep_it(agent, desk, owner):
    report = file_report(reporter=owner, target=agent, ground="rigged", text="ÉMILE did, not Émilee. émile!")
    assert "Leave that name out" in act(desk, report, "redact", "Émile asked.", name="Émile").text
    assert "does not have that" in act(desk, report, "redact", name="Zola").text
    act(desk, report, "redact", name="Émile")
    assert fresh(report).text == "[removed] did, not Émilee. [removed]!"
    assert logged() == [("mo", "redact", str(report.id))]
