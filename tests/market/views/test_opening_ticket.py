"""The ticket opens on an order that she can make, and never on an error."""

import pytest

from accounts.models import User
from market.constants import CREDIT, PRICE_UNIT
from market.models import Player, Word
from market.opening import close_market
from tests.support.factories import buy
from tests.support.market_pages import form_fields, texts

TICKET, RED = "/words/agent/ticket/", "//*[@class='refusal']"


def leave(user, credits):
    buy(user, "torus", 1)
    Player.objects.filter(pk=user.pk).update(cash=credits * CREDIT)


@pytest.mark.parametrize(
    ("cash", "is_closed", "shares", "done"),
    [(5000, False, "10", "Bought"), (820, False, "4", "Bought"), (820, True, "3", "Placed")],
)
def test_it_opens_on_what_she_can_pay_for(agent, owner, owner_client, cash, is_closed, shares, done):
    leave(owner, cash)
    if is_closed:  # the order's limit is 5% higher
        close_market(reason="Mending a price.")
    form = form_fields(owner_client.get(TICKET), "//form")
    assert form["shares"] == shares
    answer = owner_client.post("/words/agent/trade/", form | {"side": "buy"}, headers={"HX-Request": "true"})
    assert texts(answer, "//*[@role='status']")[0].startswith(done) and texts(answer, RED) == []


@pytest.mark.parametrize("is_closed", [False, True])
def test_without_cash_it_says_so_calmly_and_what_she_types_is_still_refused(
    agent, owner, owner_client, is_closed
):
    leave(owner, 0)
    if is_closed:
        close_market(reason="Mending a price.")
    for page in (TICKET, "/words/agent/"):
        assert texts(owner_client.get(page), RED) == []
        assert "Sell something to raise more." in texts(owner_client.get(page), "//*[@class='quote']")[0]
    assert is_closed or texts(owner_client.get(TICKET, {"shares": "2"}), RED)


def test_a_holder_without_cash_opens_on_shares_that_she_can_sell(agent, owner, owner_client):
    buy(owner, agent, 3)
    leave(owner, 0)
    page = owner_client.get(TICKET)
    assert form_fields(page, "//form")["shares"] == "3"
    assert "Selling brings" in texts(page, "//*[@class='quote']")[0]


def test_a_word_too_cheap_to_buy_and_a_suspension_are_no_errors_of_hers(agent, owner, owner_client):
    Word.objects.update(price=PRICE_UNIT // 2)
    User.objects.update(suspended_from="trading", suspension_reason="Spare accounts.")
    page = owner_client.get(TICKET)
    assert texts(page, RED) == [] and "can only be sold" in page.text and "Spare accounts." in page.text
