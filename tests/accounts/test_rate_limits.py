import os
import uuid

import pytest
import time_machine
from django.test import Client

from accounts import rate_limits
from peerrev.core.redis_cache import ForgivingRedisCache
from tests.support.factories import PASSWORD
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def three_sign_ins(settings):
    settings.RATE_LIMIT_SCALE = 3 / rate_limits.SIGN_IN.count
    with time_machine.travel("2026-01-05T12:01:00Z", tick=False) as clock:
        yield clock


def sign_in(forwarded_for=""):
    form = {"login": uuid.uuid4().hex, "password": "wrong"}
    return Client().post("/accounts/login/", form, headers={"X-Forwarded-For": forwarded_for})


def statuses(*addresses):
    return [sign_in(address).status_code for address in addresses]


def test_a_limit_says_when_to_come_back_and_then_lifts(three_sign_ins):
    assert statuses("", "", "") == [200] * 3
    refused = sign_in()
    assert (refused.status_code, refused["Retry-After"]) == (429, "240")
    assert "try again in 4 minutes" in refused.text
    three_sign_ins.shift(240)
    assert statuses("") == [200]


def test_without_a_proxy_the_forwarded_header_is_ignored():
    assert statuses("192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4")[-1] == 429


def test_behind_a_proxy_readers_are_told_apart_and_forgery_is_not(settings):
    settings.TRUSTED_PROXIES = 1
    assert statuses(*(f"198.51.100.{n}, 192.0.2.1" for n in range(4)))[-1] == 429
    assert statuses("192.0.2.2", "not an address") == [200, 200]
    assert statuses(*(f"2001:db8::{n}" for n in range(1, 5)))[-1] == 429


def test_guesses_at_one_account_are_limited_from_any_address(owner, client, settings):
    settings.RATE_LIMIT_SCALE = 1
    for number in range(5):
        client.post(
            "/accounts/login/", {"login": "owner", "password": "guess"}, REMOTE_ADDR=f"192.0.2.{number}"
        )
    assert "too many wrong" in client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}).text


@pytest.mark.parametrize(
    ("name", "host"),
    [("owner", "localhost"), ("owner", "localhost:81"), ("OWNER", "127.0.0.1"), (" Owner", "[::1]")],
)
def test_nor_does_another_spelling_of_the_host_or_the_name_start_afresh(owner, client, settings, name, host):
    settings.RATE_LIMIT_SCALE = 1
    for _ in range(5):
        client.post("/accounts/login/", {"login": "owner", "password": "guess"})
    right = {"login": name, "password": PASSWORD}
    assert "too many wrong" in client.post("/accounts/login/", right, headers={"Host": host}).text


def test_nor_does_a_letter_that_a_database_takes_for_a_plain_one(client, settings):
    settings.RATE_LIMIT_SCALE = 1
    for _ in range(5):
        client.post("/accounts/login/", {"login": "iris", "password": "guess"})
    lookalike = "\N{LATIN SMALL LETTER DOTLESS I}ri\N{LATIN SMALL LETTER LONG S}"
    assert "too many wrong" in client.post("/accounts/login/", {"login": lookalike, "password": "x"}).text


def test_the_limit_on_resets_lasts_as_long_as_it_says(owner, client, settings, three_sign_ins):
    def ask(host="localhost"):
        return client.post("/accounts/password/reset/", {"email": owner.email}, headers={"Host": host})

    settings.RATE_LIMIT_SCALE = 1
    assert [ask().status_code for _ in range(5)] == [302] * 5
    refused = ask("127.0.0.1")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3540")
    assert "try again in 59 minutes" in refused.text
    three_sign_ins.shift(3540)
    assert ask().status_code == 302


def test_so_does_the_limit_on_guessing_a_password_once_signed_in(owner_client, settings):
    settings.RATE_LIMIT_SCALE = 1
    answers = [owner_client.post("/accounts/password/change/", {"oldpassword": "x"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert "try again in 60 seconds" in answers[-1].text


def use_redis(settings, monkeypatch, url):
    monkeypatch.setattr(ForgivingRedisCache, "next_try", 0)
    backend = "peerrev.core.redis_cache.ForgivingRedisCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": url, "KEY_PREFIX": uuid.uuid4().hex}}


@pytest.mark.redis
def test_limits_are_counted_in_redis(settings, monkeypatch):
    use_redis(settings, monkeypatch, os.environ["TEST_REDIS_URL"])
    assert statuses("", "", "", "") == [200, 200, 200, 429]
    assert ForgivingRedisCache.next_try == 0


def test_without_redis_people_sign_in_and_limits_still_hold(owner, client, settings, monkeypatch):
    use_redis(settings, monkeypatch, f"redis://127.0.0.1:{free_port()}")
    assert client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}).status_code == 302
    assert statuses("", "", "") == [200, 200, 429]
