import logging
from datetime import time, timedelta

import pytest
from django.utils import timezone

from papers.models import Paper
from peerrev.labs import members
from peerrev.labs.chat import sending, webhooks
from peerrev.labs.chat.models import Post, Webhook
from peerrev.labs.chat.queueing import pass_over_due_posts, queue_due_posts
from peerrev.labs.chat.sending import start_due_posts
from peerrev.labs.models import Lab
from tests.support.chat_stand_in import SECRET
from tests.support.labs import add_member, found_lab, suggested

pytestmark = pytest.mark.usefixtures("committing_db")


@pytest.fixture
def run(time_machine):
    """Lets time pass, runs both jobs, and waits for what they send."""

    def run(**later):
        time_machine.shift(timedelta(**later))
        queue_due_posts()
        for thread in start_due_posts():
            thread.join()

    return run


@pytest.fixture
def connected(olive, chat):
    suggested(olive, title="Tori")
    webhooks.connect(member=olive, address=chat.address())
    return olive


def test_the_agenda_is_posted_once_a_week_when_the_meeting_is_a_day_away(connected, chat, run):
    run()
    run(hours=1)
    (text,) = chat.texts()
    assert text.startswith("**Tuesday club: agenda for Tuesday 6 January, 14:00 (UTC)**\n\n1. **Tori** · [")
    run(days=6, hours=21)
    assert len(chat.received) == 1
    run(hours=1)
    assert "13 January" in chat.texts()[1]


def test_an_empty_agenda_waits_for_its_first_paper(olive, chat, run):
    webhooks.connect(member=olive, address=chat.address())
    run()
    assert not chat.received
    suggested(olive)
    run(hours=1)
    assert len(chat.received) == 1


def test_neither_a_moved_meeting_nor_a_new_webhook_repeats_the_agenda(connected, chat, run):
    run()
    Lab.objects.update(time=time(9))
    webhooks.disconnect(member=connected)
    webhooks.connect(member=connected, address=chat.address("slack"))
    run(minutes=5)
    Lab.objects.update(weekday=3)
    run(days=2)
    assert len(chat.received) == 1


def test_a_meeting_put_off_before_its_post_left_is_posted_at_its_new_time(connected, chat, run):
    queue_due_posts()
    Lab.objects.update(weekday=3)
    run()
    assert not chat.received
    run(days=2)
    assert "Thursday 8 January" in chat.texts()[0]


def test_a_throttled_post_waits_as_long_as_it_was_asked_and_is_then_written_anew(connected, chat, run):
    hidden = suggested(connected, title="Soon hidden")
    chat.answers = [(429, {"Retry-After": "120"})]
    run()
    Paper.objects.filter(pk=hidden.paper_key).update(is_hidden=True)
    run(seconds=119)
    assert len(chat.received) == 1
    run(seconds=1)
    run(hours=1)
    assert ["Soon hidden" in text for text in chat.texts()] == [True, False]


def test_retries_slow_down_and_end_when_the_meeting_begins(connected, chat, run):
    chat.answers = [503] * 3
    for seconds, tries in [(0, 1), (14, 1), (1, 2), (29, 2), (1, 3), (23 * 3600, 3)]:
        run(seconds=seconds)
        assert len(chat.received) == tries
    assert not Post.objects.exists()
    assert "HTTP 503" in Webhook.objects.get().failure


@pytest.mark.parametrize("answer", [400, 502, "hang_up"])
def test_a_post_that_was_refused_or_may_have_arrived_is_not_repeated(connected, chat, run, caplog, answer):
    caplog.set_level(logging.DEBUG)
    chat.answers = [answer]
    run()
    run(hours=1)
    assert len(chat.received) == 1
    assert Webhook.objects.get().failure
    assert SECRET not in caplog.text and "Tuesday club" not in caplog.text


def test_a_post_whose_sender_died_is_not_repeated(connected, chat, run, monkeypatch):
    with monkeypatch.context() as dying:
        dying.setattr(sending, "_record", lambda *details: None)
        run()
    run(minutes=3)
    run(hours=1)
    assert len(chat.received) == 1
    assert "may have arrived" in Webhook.objects.get().failure


def test_of_two_workers_that_read_a_post_only_one_sends_it(connected, chat, run, monkeypatch):
    compose = sending.compose

    def overtaken(*details):
        monkeypatch.setattr(sending, "compose", compose)
        run()
        Webhook.objects.update(not_before=timezone.now())
        return compose(*details)

    monkeypatch.setattr(sending, "compose", overtaken)
    run()
    assert len(chat.received) == 1
    assert Webhook.objects.get().not_before == timezone.now()


def test_a_webhook_that_hangs_holds_neither_the_job_nor_another_lab(connected, chat, run):
    chat.answers = ["hang"]
    queue_due_posts()
    (hanging,) = start_due_posts()
    chat.is_holding.wait()
    another = found_lab("pat", "Another")
    webhooks.connect(member=another, address=chat.address("discord"))
    webhooks.send_test(member=another)
    webhooks.send_test(member=connected)
    run()
    assert hanging.is_alive()
    assert [bool(webhook.posted_at) for webhook in Webhook.objects.order_by("pk")] == [False, True]
    chat.release.set()
    hanging.join()


def test_the_list_of_hosts_is_checked_again_at_sending(connected, chat, run, settings):
    settings.CHAT_HOSTS = []
    run()
    assert not chat.received
    assert "does not post to" in Webhook.objects.get().failure


def test_a_webhook_that_is_gone_is_left_alone_until_a_test_gets_through(connected, chat, run):
    chat.answers = [404]
    run()
    run(days=7)
    assert len(chat.received) == 1
    webhooks.send_test(member=connected)
    run()
    run(seconds=1)
    assert ["agenda for" in text for text in chat.texts()] == [True, False, True]


def test_posts_pause_when_the_owner_who_chose_the_channel_is_removed(connected, chat, run):
    add_member(connected, "pat")
    pat = members.set_owner(member=connected, handle="pat", is_owner=True)
    queue_due_posts()
    members.remove_member(member=pat, handle="olive")
    webhooks.connect(member=pat, address="", posts_picks=True)
    run()
    assert not chat.received
    webhooks.resume(member=pat)
    run()
    assert len(chat.received) == 1


def test_a_restored_site_passes_over_what_it_may_have_posted_since_its_backup(connected, chat, run):
    pass_over_due_posts()
    run()
    assert not chat.received
    run(days=7)
    assert len(chat.received) == 1
