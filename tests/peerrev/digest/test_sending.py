import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection
from django.utils import timezone

from market.opening import settle_and_open
from papers.imports.storing import store_records
from peerrev.digest import sending
from peerrev.digest.subscriptions import set_frequency
from peerrev.digest.tasks import send_digests
from tests.support.factories import FRIDAY, MONDAY, THURSDAY, TUESDAY, WEDNESDAY, publish, record

WEEK = timedelta(days=7)


def listing(day, **options):
    publish(day, ["Nothing to see."], title=f"A paper of {day}", **options)


def days_in(message):
    days = (MONDAY + timedelta(days=number) for number in range(21))
    return [day for day in days if f"A paper of {day}" in message.body]


@pytest.fixture
def mail_server(monkeypatch):
    """Maps an address to what its mail raises."""
    faults, deliver = {}, EmailBackend.send_messages

    def send_messages(self, messages):
        if fault := faults.get(messages[0].to[0]):
            raise fault
        return deliver(self, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
    return faults


def test_a_digest_goes_once_and_only_to_those_who_asked(subscribe, owner, other, mailoutbox):
    subscribe(owner)
    assert [send_digests(), send_digests()] == [1, 0]
    (message,) = mailoutbox
    assert (message.to, message.subject) == (
        ["owner@example.org"],
        "Peer Revenue: 10 papers for you, Monday 3 March 2025",
    )


def test_it_waits_until_the_listing_is_complete_and_settled(subscribe, owner, mailoutbox):
    subscribe(owner)
    send_digests()
    store_records([record(day=TUESDAY)])
    settle_and_open()
    assert send_digests() == 0
    listing(TUESDAY, settle=False)
    assert send_digests() == 0
    settle_and_open()
    store_records([record(day=WEDNESDAY, title=f"A paper of {WEDNESDAY}")])
    assert send_digests() == 1
    assert days_in(mailoutbox[-1]) == [TUESDAY]


def test_after_downtime_one_digest_holds_every_missed_listing(subscribe, owner, mailoutbox):
    subscribe(owner)
    send_digests()
    for day in (TUESDAY, WEDNESDAY, THURSDAY):
        listing(day)
    assert send_digests() == 1
    assert days_in(mailoutbox[-1]) == [TUESDAY, WEDNESDAY, THURSDAY]


def test_a_weekly_digest_follows_friday_or_the_next_listing_after_a_holiday(subscribe, owner, mailoutbox):
    subscribe(owner, "weekly")
    sent = []
    for day in (THURSDAY, FRIDAY, MONDAY + WEEK, MONDAY + 2 * WEEK, TUESDAY + 2 * WEEK):
        listing(day)
        sent.append(send_digests())
    assert sent == [0, 1, 0, 1, 0]
    assert list(map(days_in, mailoutbox)) == [[THURSDAY, FRIDAY], [MONDAY + WEEK, MONDAY + 2 * WEEK]]


def test_changing_frequency_neither_repeats_nor_skips(subscribe, owner, mailoutbox):
    subscribe(owner)
    send_digests()
    for frequency in ("off", "daily"):
        set_frequency(user=owner, frequency=frequency)
    assert send_digests() == 0
    set_frequency(user=owner, frequency="weekly")
    listing(TUESDAY)
    listing(WEDNESDAY)
    set_frequency(user=owner, frequency="daily")
    send_digests()
    assert days_in(mailoutbox[-1]) == [TUESDAY, WEDNESDAY]


def test_coming_back_brings_no_backlog(subscribe, owner, mailoutbox):
    subscribe(owner, "off")
    listing(TUESDAY)
    listing(WEDNESDAY)
    set_frequency(user=owner, frequency="daily")
    send_digests()
    assert list(map(days_in, mailoutbox)) == [[WEDNESDAY]]


def test_a_failing_address_stops_nobody_and_is_tried_again(subscribe, owner, other, mail_server, mailoutbox):
    subscribe(owner)
    subscribe(other)
    mail_server[owner.email] = SMTPRecipientsRefused({})
    assert [send_digests(), send_digests()] == [1, 0]
    mail_server.clear()
    assert send_digests() == 0  # two failures in a row earn a pause
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert [send_digests(), send_digests()] == [1, 0]
    assert [message.to for message in mailoutbox] == [[other.email], [owner.email]]


def test_a_mail_server_that_hangs_is_waited_for_once_a_run(subscribe, owner, other, mail_server):
    subscribe(owner)
    subscribe(other)
    mail_server[owner.email] = TimeoutError()
    assert send_digests() == 0
    mail_server.clear()
    assert send_digests() == 2


def test_if_the_sender_dies_the_next_digest_makes_up_for_it(subscribe, owner, mail_server, mailoutbox):
    listing(TUESDAY)
    subscribe(owner)
    mail_server[owner.email] = SystemExit()
    with pytest.raises(SystemExit):
        send_digests()
    mail_server.clear()
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert send_digests() == 0
        listing(WEDNESDAY)
        send_digests()
    assert list(map(days_in, mailoutbox)) == [[TUESDAY, WEDNESDAY]]


def test_two_runs_at_once_send_one_digest(committing_db, subscribe, owner, mailoutbox, monkeypatch):
    subscribe(owner)
    both_have_read = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(sending, "why_no_mail", lambda user: both_have_read.wait() and None)

    def run(_):
        try:
            return send_digests()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(run, range(2))) == [0, 1]
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(("verification", "sent"), [("none", 1), ("optional", 0)])
def test_an_address_must_be_confirmed_where_the_site_verifies_them(
    subscribe, owner, settings, verification, sent
):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    EmailAddress.objects.update(verified=False)
    EmailAddress.objects.create(user=owner, email="another@example.org", verified=True)
    subscribe(owner)
    assert send_digests() == sent
    EmailAddress.objects.update(verified=True)
    assert send_digests() == 1 - sent


@pytest.mark.parametrize("change", [{"is_active": False}, {"suspended_from": "signing_in"}, {"email": ""}])
def test_an_account_that_cannot_sign_in_or_has_no_address_gets_none(subscribe, owner, change):
    subscribe(owner)
    type(owner).objects.update(**change)
    assert send_digests() == 0


def test_with_nothing_to_tell_nothing_is_sent(agent, owner):
    set_frequency(user=owner, frequency="daily")
    assert send_digests() == 0


def test_a_site_without_listings_sends_nothing(owner):
    set_frequency(user=owner, frequency="daily")
    assert send_digests() == 0
