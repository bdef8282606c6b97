import pytest
from lxml import html

from market.players.privacy import set_public
from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from peerrev.moderation.actions import reports
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.models import Report
from peerrev.moderation.reports import filing
from peerrev.moderation.reports.filing import file_report
from tests.support.desk import act, logged, text_of
from tests.support.factories import buy, record
from tests.support.racing import after, race


@pytest.mark.parametrize(
    ("page", "ground"),
    [("/paper/hep-th/9901001/", "garbled"), ("/words/black-hole/", "rigged"), ("/players/other/", "handle")],
)
def test_a_report_goes_from_a_page_to_the_desk(agent, owner_client, other, desk, page, ground):
    store_records([record("hep-th/9901001")])
    buy(other, agent, 1)
    (address,) = html.fromstring(owner_client.get(page).text).xpath(
        "//a[starts-with(@href, '/report/')]/@href"
    )
    assert "What is wrong?" in owner_client.get(address).text
    assert owner_client.post(address, {"ground": ground, "text": "Please look."}).url == page
    assert "Please look." in text_of(desk.get("/admin/"), "//*[@id='reports']")
    act(desk, Report.objects.get(), "uphold")
    assert "Please look." not in desk.get("/admin/").text
    assert logged() == [("mo", "uphold", str(Report.objects.get().id))]


def test_reporting_again_rewrites_the_open_report(agent, owner_client):
    for text in ("First.", "Second."):
        owner_client.post("/report/word/Agents/", {"ground": "other", "text": text})
    assert Report.objects.get().text == "Second."
    assert "Second." in owner_client.get("/report/word/agent/").text


def test_a_bad_report_is_refused_with_its_cause(agent, owner, owner_client, client, monkeypatch):
    buy(owner, agent, 1)
    assert client.post("/report/word/agent/", {"ground": "rigged"}).url.startswith("/accounts/login/")
    monkeypatch.setattr(filing, "MOST_OPEN", 0)
    for address, sent, cause in [
        ("word/agent", {}, "Choose one"),
        ("word/agent", {"ground": "handle"}, "valid choice"),
        ("word/agent", {"ground": "other", "text": " "}, "Say what is wrong"),
        ("word/agent", {"ground": "other", "text": "x" * 2001}, "at most 2000"),
        ("word/agent", {"ground": "rigged"}, "catch up"),
        ("player/owner", {"ground": "handle"}, "cannot report yourself"),
    ]:
        assert cause in owner_client.post(f"/report/{address}/", sent).text
    assert not Report.objects.exists()


def test_what_has_no_public_page_cannot_be_reported(agent, owner_client, other):
    paper = Paper.objects.first()
    set_hidden(paper=paper, hidden=True)
    buy(other, agent, 1)
    set_public(user=other, public=False)
    for address in (f"paper/{paper}", "player/other", "word/sheaf", "trade/1", "player/%00", "paper/x"):
        assert owner_client.get(f"/report/{address}/").status_code == 404


def test_a_moderator_never_sees_or_closes_a_report_about_themselves(moderator, desk, owner):
    report = file_report(reporter=owner, target=moderator, ground="cheating", text="Look at this.")
    for address in ("/admin/", "/admin/desk/report/?show=all", desk_url(moderator)):
        assert "Look at this." not in desk.get(address).text
    assert act(desk, report, "dismiss").status_code == desk.get(desk_url(report)).status_code == 404
    with pytest.raises(reports.NotAllowed):
        reports.dismiss(moderator=moderator, report=report, reason="No.")


def test_reports_about_one_thing_can_be_closed_together(agent, desk, owner, other):
    first, *_ = (file_report(reporter=user, target=agent, ground="rigged") for user in [owner, other])
    file_report(reporter=owner, target=other, ground="handle")
    act(desk, first, "dismiss", with_others="on")
    assert [report.state for report in Report.objects.order_by("id")] == ["dismissed", "dismissed", "open"]
    assert len(logged()) == 2


def test_double_clicks_file_one_report_and_close_it_once(committing_db, moderator, owner, other):
    race(*[lambda: file_report(reporter=owner, target=other, ground="handle")] * 2)
    report = Report.objects.get()

    def close():
        reports.dismiss(moderator=moderator, report=report, reason="It is fine.")

    assert (after(close, close), len(logged())) == ("nothing_to_change", 1)
