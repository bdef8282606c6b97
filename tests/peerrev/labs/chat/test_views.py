import pytest
from django.conf import settings
from django.contrib.sessions.models import Session

from peerrev.labs.chat import webhooks
from peerrev.labs.chat.addresses import unseal
from peerrev.labs.chat.models import Post, Webhook
from tests.support.chat_stand_in import SECRET
from tests.support.labs import add_member, client_of


@pytest.fixture
def page(olive):
    return f"/labs/{olive.lab_id}/chat/"


def press(olive, page, action):
    return client_of(olive).post(
        page, {"action": action, "shown": Webhook.objects.get().version}, follow=True
    )


def test_an_owner_connects_a_channel_and_never_sees_its_address_again(olive, chat, page):
    response = client_of(olive).post(
        page, {"address": chat.address("slack"), "posts_picks": "on"}, follow=True
    )
    assert "Posts to Slack" in response.text
    assert SECRET not in response.text + str(Webhook.objects.values().get())
    assert Webhook.objects.values_list("posts_picks", "posts_league").get() == (True, False)


def test_options_change_without_the_address(olive, chat, page):
    webhooks.connect(member=olive, address=chat.address(), posts_picks=True)
    client_of(olive).post(page, {"address": "", "posts_league": "on", "shown": Webhook.objects.get().version})
    webhook = Webhook.objects.get()
    assert (webhook.posts_picks, webhook.posts_league) == (False, True)
    assert unseal(webhook.sealed_address, settings.CHAT_HOSTS).url == chat.address()


def test_a_wrong_address_is_explained_but_not_repeated(olive, chat, page):
    response = client_of(olive).post(page, {"address": f"http://{chat.host}/{SECRET}", "posts_league": "on"})
    assert "not the address of an incoming webhook" in response.text
    assert SECRET not in response.text
    assert response.context["wanted"]["posts_league"]
    assert not Webhook.objects.exists()


def test_an_address_sent_after_the_session_ended_is_not_kept(olive, chat, page, client):
    assert client.post(page, {"address": chat.address()}).status_code == 302
    assert not Session.objects.exists()


def test_a_member_can_neither_see_nor_change_the_chat(olive, chat, page):
    browser = client_of(add_member(olive, "pat"))
    assert browser.get(page).status_code == browser.post(page, {"address": chat.address()}).status_code == 403
    assert not Webhook.objects.exists()


def test_an_old_page_does_not_disconnect_a_newer_channel(olive, chat, page):
    webhooks.connect(member=olive, address=chat.address())
    old = {"action": "disconnect", "shown": Webhook.objects.get().version}
    webhooks.connect(member=olive, address=chat.address("slack"))
    assert "had been changed" in client_of(olive).post(page, old, follow=True).text
    assert "Connect a channel" in press(olive, page, "disconnect").text


def test_tests_go_one_at_a_time_and_ten_an_hour(olive, chat, page):
    webhooks.connect(member=olive, address=chat.address())
    press(olive, page, "test")
    assert "on its way" in press(olive, page, "test").text
    assert Post.objects.count() == 1
    for _ in range(9):
        Post.objects.update(state=Post.State.OVER)
        webhooks.send_test(member=olive)
    Post.objects.update(state=Post.State.OVER)
    assert "10 test messages an hour" in press(olive, page, "test").text


def test_the_owner_sees_the_last_failure_and_can_resume(olive, chat, page):
    webhooks.connect(member=olive, address=chat.address())
    Webhook.objects.update(failure="It is gone.", failed_at=olive.joined_at, is_gone=True)
    text = client_of(olive).get(page).text
    assert "Failed on Monday 5 January, 15:00 (UTC): It is gone." in text and "Posts are paused" in text
    assert "Posts are paused" not in press(olive, page, "resume").text
