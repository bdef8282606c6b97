import re

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import ApiToken
from peerrev.core.refusals import Refusal
from tests.support.factories import PASSWORD


def make(client, name="bot", access="trade"):
    page = client.post("/accounts/tokens/", {"name": name, "access": access}).text
    return Client(headers={"Authorization": f"Bearer {re.search(r'pr_[A-Za-z0-9_-]+', page)[0]}"})


def test_a_token_is_shown_once_and_works_until_revoked(owner_client):
    bot = make(owner_client)
    assert bot.get("/api/v1/portfolio/").status_code == 200
    listed = owner_client.get("/accounts/tokens/").text
    assert "last used" in listed
    assert "pr_" not in listed
    owner_client.post(f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/")
    assert bot.get("/api/v1/portfolio/").status_code == 401


@pytest.fixture
def send_form(owner_client):
    """Sends the form of one page, as often as it is called, and returns the token shown."""
    key = re.search(r'name="key" value="([^"]+)"', owner_client.get("/accounts/tokens/").text)[1]

    def send(**changes):
        page = owner_client.post("/accounts/tokens/", {"name": "bot", "access": "read", "key": key} | changes)
        return (re.findall(r"pr_[\w-]{43}", page.text) or [None])[0]

    return send


def test_the_form_sent_twice_shows_the_one_token_both_times(send_form):
    secret = send_form()
    assert send_form() == secret
    assert tokens.use_token(secret) == ApiToken.objects.get()
    assert secret[3:] not in str(ApiToken.objects.values())


def test_no_other_form_shows_it_and_nor_does_that_one_later(send_form):
    secret = send_form()
    assert [send_form(key="another"), send_form(key=""), send_form(access="trade")] == [None] * 3
    assert send_form(name="second") not in (secret, None)
    with time_machine.travel(timezone.now() + tokens.REPEATABLE_FOR):
        assert send_form() is None


def test_revoking_twice_says_so_twice_and_the_old_form_does_not_revive_the_token(send_form, owner_client):
    secret, address = send_form(), f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/"
    for _ in range(2):
        assert "no longer works" in owner_client.post(address, follow=True).text
    send_form()
    assert tokens.use_token(secret) is None


def test_a_read_only_token_cannot_trade(agent, owner_client):
    bot = make(owner_client, access="read")
    order = {"word": "agent", "side": "buy", "shares": 1}
    refused = bot.post("/api/v1/trades/", order, "application/json", headers={"Idempotency-Key": "k"})
    assert (refused.status_code, refused.json()["code"]) == (403, "read_only_token")


def test_nobody_revokes_anothers_token(owner_client, other):
    tokens.issue_token(user=other, name="theirs", can_trade=True)
    assert owner_client.post(f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/").status_code == 404


def test_an_account_has_a_limited_number_of_tokens(owner):
    for number in range(tokens.MOST_TOKENS):
        tokens.issue_token(user=owner, name=str(number), can_trade=False)
    with pytest.raises(Refusal, match="Revoke one"):
        tokens.issue_token(user=owner, name="one more", can_trade=False)


def test_revoking_with_an_expired_sign_in_leads_back_to_the_tokens(owner, client):
    tokens.issue_token(user=owner, name="bot", can_trade=True)
    sign_in = client.post(f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/").url
    page = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert "Revoke bot" in page.text
