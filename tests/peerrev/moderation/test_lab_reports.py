"""Moderators see a lab's text only through a report."""

import json

import pytest
from lxml import html

from accounts.models import ModerationEntry
from peerrev.labs import comments, founding
from peerrev.labs.models import Comment
from peerrev.moderation.actions import reports
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.models import Report, ReportedComment
from peerrev.moderation.reports.filing import report_comment
from peerrev.personal_data.deletion import delete_account
from tests.support import factories
from tests.support.desk import act, logged, signed_in, text_of
from tests.support.labs import add_member, client_of, found_lab, suggested
from tests.support.racing import after

RUDE = "Only a <fool> would cite it."


@pytest.fixture
def reader(owner):
    return found_lab(owner, "Marmot club")


@pytest.fixture
def author(reader, other):
    return add_member(reader, other)


@pytest.fixture
def comment(reader, author):
    suggestion = suggested(reader, comment="A marmot’s remark.", title="Marmot burrows")
    return comments.add_comment(member=author, suggestion_id=suggestion.pk, text=RUDE)


def reported(member, comment, **fields):
    return report_comment(member=member, comment_id=comment.pk, **{"ground": "offensive"} | fields)


def test_a_report_goes_from_the_comment_to_the_desk_with_nothing_else_of_the_lab(reader, comment, chief):
    browser, desk, page = client_of(reader), signed_in(chief), comment.suggestion.get_absolute_url()
    (address,) = html.fromstring(browser.get(page).text).xpath("//a[contains(@href, '/report/')]/@href")
    assert RUDE in text_of(browser.get(address)) and not ReportedComment.objects.exists()
    for text in ("First.", "Please look."):
        assert browser.post(address, {"ground": "offensive", "text": text}).url == page
    report = Report.objects.get()
    shown = text_of(desk.get(desk_url(report)))
    assert all(part in shown for part in (RUDE, "Please look.", "other wrote in a lab"))
    for address in ("/admin/", "/admin/desk/report/", desk_url(report), f"{desk_url(report)}remove-comment/"):
        answer = desk.get(address).text
        assert desk_url(report) in answer or address == desk_url(report)
        assert not [
            part for part in ("marmot", "<fool>", f"/labs/{reader.lab_id}/") if part in answer.lower()
        ]


def test_a_script_reports_too_but_not_its_own_comment(reader, author, comment):
    def report(member, **body):
        address = f"/api/v1/labs/{member.lab_id}/comments/{comment.pk}/report/"
        return factories.api_client(member.user).post(address, body, "application/json")

    assert "your own" in report(author, ground="spam").json()["detail"]
    assert "Say what is wrong" in report(reader, ground="other").json()["detail"]
    assert not ReportedComment.objects.exists()
    assert report(reader, ground="Spam").status_code == 201
    assert Report.objects.get().comment.text == RUDE


def test_the_public_way_of_reporting_knows_no_comments(reader, comment, owner_client, owner_api):
    assert owner_client.get(f"/report/comment/{comment.pk}/").status_code == 404
    body = {"kind": "comment", "target": str(comment.pk), "ground": "spam"}
    assert owner_api.post("/api/v1/reports/", body, "application/json").status_code == 400


def test_removing_it_upholds_every_report_once_and_logs_none_of_it(reader, author, comment, desk):
    report, second = reported(reader, comment), reported(add_member(reader, "third"), comment)
    assert "Leave the player’s handle" in act(desk, report, "remove-comment", "Other was rude.").text
    assert Comment.objects.filter(pk=comment.pk).exists()
    (shown,) = html.fromstring(desk.get(f"{desk_url(report)}remove-comment/").text).xpath(
        "//*[@name='shown']"
    )
    assert [act(desk, report, "remove-comment", shown=shown.value).status_code for _ in range(2)] == [
        302,
        302,
    ]
    assert list(Comment.objects.values_list("text", flat=True)) == ["A marmot’s remark."]
    assert [entry[1:] for entry in logged()] == [
        ("remove comment", str(report.pk)),
        ("uphold", str(report.pk)),
        ("uphold", str(second.pk)),
    ]
    assert "fool" not in str(list(ModerationEntry.objects.values()))
    assert "A moderator removed it" in text_of(desk.get(desk_url(report)))


def test_its_author_learns_of_a_removal_but_not_of_a_report(reader, author, comment, desk):
    def removed():
        return json.loads(client_of(author).post("/accounts/export/").getvalue())["lab_comments_removed"]

    report = reported(reader, comment)
    assert removed() == []
    act(desk, report, "remove-comment")
    assert [row["text"] for row in removed()] == [RUDE]


def test_the_copy_outlasts_the_comment_and_the_lab_but_not_the_account(reader, author, comment, desk):
    report = reported(reader, comment, text="Look at this.")
    comments.delete_comment(member=author, comment_id=comment.pk)
    founding.delete_lab(member=reader)
    shown = text_of(desk.get(desk_url(report)))
    assert RUDE in shown and "since been deleted" in shown and "Remove the comment" not in shown
    delete_account(user=author.user)
    shown = text_of(desk.get(desk_url(report)))
    assert "account’s deletion" in shown and "fool" not in shown and "Look at this." not in shown


def test_a_name_is_redacted_from_the_copy_too(reader, author, desk):
    comment = comments.add_comment(
        member=author, suggestion_id=suggested(reader).pk, text="Owner is Ann Lee."
    )
    act(desk, reported(reader, comment), "redact", name="ann lee")
    delete_account(user=reader.user)
    assert ReportedComment.objects.get().text == "[removed] is [removed]."


def test_a_moderator_never_sees_or_acts_on_a_report_of_her_own_comment(reader, moderator, desk):
    hers = comments.add_comment(
        member=add_member(reader, moderator), suggestion_id=suggested(reader).pk, text=RUDE
    )
    report = reported(reader, hers, text="Look at this.")
    assert "Look at this." not in desk.get("/admin/").text
    assert act(desk, report, "dismiss").status_code == desk.get(desk_url(report)).status_code == 404
    with pytest.raises(reports.NotAllowed):
        reports.remove_comment(moderator=moderator, report=report, reason="No.")


def test_no_copy_is_made_of_what_an_account_takes_with_it(committing_db, reader, author, comment):
    outcome = after(lambda: delete_account(user=author.user), lambda: reported(reader, comment))
    assert outcome in ("invalid", "not_found")  # SQLite makes it wait before it has read the comment
    assert not ReportedComment.objects.exists()


def test_two_moderators_remove_it_once(committing_db, reader, comment, moderator):
    report = reported(reader, comment)

    def remove():
        reports.remove_comment(moderator=moderator, report=report, reason="Abuse.")

    assert (after(remove, remove), len(logged())) == ("nothing_to_change", 2)
