from datetime import UTC, datetime, time, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import OutgoingMail, User
from papers.hiding import set_hidden
from peerrev.labs import founding, members
from peerrev.labs.models import Lab
from peerrev.labs.sharing import mailing
from peerrev.labs.sharing.mailing import mail_due_agendas
from peerrev.labs.sharing.subscriptions import set_mail
from tests.support.accounts import delivered
from tests.support.labs import add_member, found_lab, suggested


@pytest.fixture
def olive(db, time_machine, settings):
    """The owner of a lab that meets on Tuesdays at 14:00 UTC. It is Monday, 15:00."""
    settings.EMAIL_URL = "memorymail://"
    time_machine.move_to(datetime(2026, 1, 5, 15, tzinfo=UTC), tick=False)
    owner = found_lab(name="<b>Tori</b> & co")
    Lab.objects.update(weekday=1, time=time(14))
    suggested(owner, title="Flat tori", comment="A private remark")
    return owner


@pytest.fixture
def pat(olive):
    member = add_member(olive, "pat")
    set_mail(member=member, is_wanted=True)
    return member


def mailed():
    mail_due_agendas()
    return delivered()


def test_whoever_wants_the_agenda_gets_it_once_a_meeting(pat, time_machine):
    (message,) = mailed()
    assert message.to == ["pat@example.org"]
    assert message.subject == "<b>Tori</b> & co: agenda for Tuesday 6 January, 14:00 (UTC)"
    assert "1. Flat tori\n1 vote\nhttp://" in message.body
    assert "&lt;b&gt;Tori" in message.alternatives[0].content
    assert not mailed()
    Lab.objects.update(weekday=2)
    time_machine.shift(timedelta(days=1))
    assert not mailed()
    time_machine.shift(timedelta(days=6))
    assert not mailed()
    time_machine.shift(timedelta(days=1))
    assert len(mailed()) == 1


def test_a_run_that_is_overtaken_by_another_mails_nothing(pat, monkeypatch):
    write, first_run = mailing.agenda_bulletin, []

    def overtaken(*details, **options):
        monkeypatch.setattr(mailing, "agenda_bulletin", write)
        first_run.extend(mailed())
        return write(*details, **options)

    monkeypatch.setattr(mailing, "agenda_bulletin", overtaken)
    assert (len(mailed()), len(first_run)) == (0, 1)


def test_none_goes_to_an_unconfirmed_address_or_a_closed_account(pat, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    EmailAddress.objects.filter(user=pat.user).delete()
    assert not mailed()
    EmailAddress.objects.create(user=pat.user, email=pat.user.email, verified=True)
    User.objects.update(is_active=False)
    assert not mailed()
    User.objects.update(is_active=True)
    assert mailed()


@pytest.mark.parametrize(
    "change",
    [
        lambda olive, pat: members.remove_member(member=olive, handle="pat"),
        lambda olive, pat: set_mail(member=pat, is_wanted=False),
        lambda olive, pat: founding.delete_lab(member=olive),
    ],
    ids=["removed", "unsubscribed", "lab deleted"],
)
def test_mail_that_waits_is_withdrawn(olive, pat, change):
    mail_due_agendas()
    assert OutgoingMail.objects.count() == 1
    change(olive, pat)
    assert not mailed()


def test_mail_that_waits_loses_a_paper_that_is_hidden_meanwhile(olive, pat):
    other = suggested(olive, title="Round spheres")
    mail_due_agendas()
    set_hidden(paper=other.paper, hidden=True)
    (message,) = mailed()
    for body in (message.body, message.alternatives[0].content):
        assert "Flat tori" in body and pat.mail_token in body and "Round spheres" not in body
    assert not mailed()


def test_mail_that_waits_is_dropped_if_its_only_paper_is_hidden(olive, pat):
    mail_due_agendas()
    set_hidden(paper=olive.lab.suggestions.get().paper, hidden=True)
    assert not mailed()


def test_mail_that_could_not_leave_before_the_meeting_is_dropped(pat, time_machine):
    mail_due_agendas()
    time_machine.shift(timedelta(hours=23))
    assert not mailed()


def test_a_site_without_a_mail_server_does_not_print_the_agenda(pat, settings):
    settings.EMAIL_URL = ""
    assert not mailed()


def test_one_click_unsubscribes_and_following_the_link_does_not(pat):
    (message,) = mailed()
    link, provider = message.extra_headers["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    assert link in message.body
    assert "Tori" not in provider.get(link).text
    pat.refresh_from_db()
    assert pat.wants_mail
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    pat.refresh_from_db()
    assert not pat.wants_mail
    assert provider.post(link.replace(pat.mail_token, "wrong")).status_code == 404
