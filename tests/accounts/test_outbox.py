import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.core.cache import cache
from django.core.mail import BadHeaderError, EmailMessage, EmailMultiAlternatives
from django.core.mail.backends import locmem
from django.db import connection, transaction
from django.utils import timezone

from accounts import outbox
from accounts.checks import check_sender
from accounts.models import OutgoingMail
from peerrev.core.derived import is_derived
from tests.support.accounts import delivered, sign_up

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]
AWAY = ConnectionRefusedError(111, "Connection refused")


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=True) as clock:
        yield clock


@pytest.fixture
def faults(monkeypatch):
    """By address: what the mail server raises, or a function that it calls first."""
    faults, send = {}, locmem.EmailBackend.send_messages

    def send_messages(backend, messages):
        if isinstance(fault := faults.get(messages[0].to[0], bool), BaseException):
            raise fault
        fault()
        return send(backend, messages)

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", send_messages)
    return faults


def queue(address="a@example.org", **options):
    outbox.queue_mail(EmailMessage("Subject", "A secret.", to=[address]), **{"user": None} | options)


def test_each_recipient_gets_a_whole_copy_once_and_nothing_is_kept():
    message = EmailMultiAlternatives(
        "Süß", "Text", to=["a@example.org", "b@example.org"], headers={"List-Id": "x"}
    )
    message.attach_alternative("<p>Text</p>", "text/html")
    outbox.queue_mail(message, user=None)
    assert mail.outbox == []
    first, second = delivered()
    assert (first.to, second.to) == (["a@example.org"], ["b@example.org"])
    assert (first.subject, first.body, first.alternatives) == ("Süß", "Text", message.alternatives)
    assert first.extra_headers["List-Id"] == "x"
    assert (delivered(), OutgoingMail.objects.count()) == ([], 0)


def test_mail_about_what_was_undone_is_never_sent():
    with transaction.atomic():
        queue()
        transaction.set_rollback(True)
    assert delivered() == []


def test_what_could_never_be_sent_is_the_callers_error():
    with pytest.raises(BadHeaderError):
        outbox.queue_mail(EmailMessage("Two\nlines", "", to=["a@example.org"]), user=None)
    with pytest.raises(ValueError, match="no copies"):
        outbox.queue_mail(EmailMessage("Subject", "", bcc=["a@example.org"]), user=None)


@pytest.mark.parametrize(
    "fault",
    [
        AWAY,
        TimeoutError(),
        smtplib.SMTPAuthenticationError(535, b"Wrong password"),
        smtplib.SMTPSenderRefused(550, b"Unknown sender", "peerrev@localhost"),
        smtplib.SMTPRecipientsRefused({"a@example.org": (451, b"Come back later")}),
    ],
)
def test_a_failure_stops_no_other_mail_and_is_tried_again_after_longer_pauses(faults, clock, fault):
    faults["a@example.org"] = fault
    queue()
    queue("b@example.org")
    message_id = OutgoingMail.objects.first().headers["Message-ID"]
    assert [message.to for message in delivered()] == [["b@example.org"]]
    clock.shift(16)
    assert delivered() == []
    faults.clear()
    clock.shift(16)
    assert delivered() == []
    clock.shift(16)
    assert [message.extra_headers["Message-ID"] for message in delivered()] == [message_id]


def test_mail_that_cannot_be_sent_shows_on_the_desk_and_is_erased_in_time(faults, clock, desk, caplog):
    faults["a@example.org"] = AWAY
    queue()
    delivered()
    assert not outbox.is_failing()
    assert "Connection refused" in desk.get("/admin/").text
    clock.shift(timedelta(hours=1))
    assert outbox.is_failing()
    clock.shift(outbox.KEPT_FOR)
    faults.clear()
    assert (delivered(), OutgoingMail.objects.count()) == ([], 0)
    assert "Gave up" in caplog.text


def test_a_page_says_that_its_link_is_delayed_and_never_that_it_was_sent(faults, client, clock):
    faults["new@example.org"] = AWAY
    sign_up(client)
    delivered()
    page = client.get("/accounts/email/").text
    assert "is delayed" in page and " sent" not in page
    faults.clear()
    clock.shift(16)
    assert len(delivered()) == 1
    assert "is delayed" not in client.get("/accounts/email/").text


def test_an_address_refused_for_good_is_not_tried_again_nor_logged(faults, client, clock, caplog):
    faults["new@example.org"] = smtplib.SMTPRecipientsRefused(
        {"new@example.org": (550, b"No new@example.org")}
    )
    sign_up(client)
    delivered()
    assert "Is the address right?" in client.get("/accounts/email/").text
    assert "refused for good" in caplog.text and "new@" not in caplog.text
    assert "confirm-email" not in str(OutgoingMail.objects.values())
    faults.clear()
    clock.shift(timedelta(hours=1))
    assert delivered() == [] and not outbox.is_failing()


def test_if_the_sender_dies_another_takes_over(faults, clock):
    faults["a@example.org"] = SystemExit()
    queue()
    with pytest.raises(SystemExit):
        delivered()
    faults.clear()
    clock.shift(timedelta(minutes=4))
    assert len(delivered()) == 1


def test_a_server_that_hangs_holds_one_sender_only_and_nothing_goes_twice(committing_db, faults):
    has_begun, may_end = threading.Event(), threading.Event()
    faults["a@example.org"] = lambda: (has_begun.set(), may_end.wait(60))
    queue()
    queue("b@example.org")
    with ThreadPoolExecutor(1) as pool:
        hanging = pool.submit(lambda: (outbox.send_due_mail(), connection.close())[0])
        assert has_begun.wait(60)
        meanwhile = [outbox.send_due_mail()]
        cache.clear()  # as when Redis restarts
        meanwhile.append(outbox.send_due_mail())
        may_end.set()
    assert (meanwhile, hanging.result(), len(mail.outbox)) == ([0, 1], 1, 2)


def test_backups_leave_waiting_mail_out():
    assert is_derived(OutgoingMail)


@pytest.mark.parametrize(
    ("sender", "warnings"),
    [("Peer Revenue <peerrev@localhost>", 1), ("Peer Revenue", 1), ("Papers <papers@example.org>", 0)],
)
def test_a_mail_server_without_a_real_sender_gets_a_warning(settings, sender, warnings):
    settings.DEFAULT_FROM_EMAIL = sender
    assert len(check_sender()) == warnings
