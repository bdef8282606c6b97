from datetime import timedelta

import pytest
import time_machine
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import sanctions
from accounts.models import ModerationEntry, User
from peerrev.core.refusals import Refusal
from tests.support.factories import PASSWORD, buy


def suspend(moderator, user, scope, days=2, reason="Paired trades."):
    until = timezone.now() + timedelta(days=days)
    sanctions.suspend(moderator=moderator, user=user, scope=scope, until=until, reason=reason)


def test_a_trading_suspension_says_why_and_expires(agent, owner, other, owner_client):
    suspend(other, owner, "trading")
    with pytest.raises(Refusal, match=r"suspended from trading until .* Paired trades"):
        buy(owner, agent, 1)
    assert owner_client.get("/portfolio/").status_code == 200
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        assert buy(owner, agent, 1).shares == 1


def test_a_sign_in_suspension_ends_sessions_and_tokens_until_lifted(
    owner, other, owner_client, owner_api, client
):
    suspend(other, owner, "signing_in")
    assert owner_client.get("/portfolio/").status_code == 302
    assert owner_api.get("/api/v1/portfolio/").json()["code"] == "account_barred"
    assert "Paired trades" in client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}).text
    assert client.get("/portfolio/").status_code == 302
    sanctions.lift_suspension(moderator=other, user=owner, reason="A mistake.")
    assert owner_api.get("/api/v1/portfolio/").status_code == 200


def test_nobody_moderates_themselves_an_admin_or_a_fellow_moderator(owner, other):
    for user in (other, User(pk=98, is_superuser=True), User(pk=99, is_staff=True)):
        with pytest.raises(Refusal):
            suspend(other, user, "trading")


def test_an_action_without_a_reason_is_undone(owner, other):
    with pytest.raises(Refusal, match="reason"):
        suspend(other, owner, "trading", reason=" ")
    assert User.objects.get(pk=owner.pk).suspension == ""


def test_a_rename_is_logged_without_either_handle_and_the_log_cannot_be_edited(owner, other):
    with pytest.raises(Refusal, match="taken"):
        sanctions.rename(moderator=other, user=owner, handle="OTHER", reason="Rude.")
    sanctions.rename(moderator=other, user=owner, handle="polite", reason="Rude.")
    [entry] = ModerationEntry.objects.values()
    assert (entry["moderator_id"], entry["target_id"], entry["reason"]) == (other.pk, str(owner.pk), "Rude.")
    assert "owner" not in str(entry) and "polite" not in str(entry)
    with pytest.raises(IntegrityError), transaction.atomic():
        ModerationEntry.objects.update(reason="Edited.")
