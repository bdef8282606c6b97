import re

import pytest
from django.test import Client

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
