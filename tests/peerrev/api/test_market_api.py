import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import rate_limits
from market.models import Trade
from market.opening import close_market
from market.words.vocabulary import create_word
from tests.support.factories import TUESDAY, WEDNESDAY, api_client, buy, publish

ORDER = {"word": "Agents", "side": "buy", "shares": 10}


def post(api, body, to="trades", key="k"):
    return api.post(f"/api/v1/{to}/", body, "application/json", headers={"Idempotency-Key": key})


def get(api, address):
    return api.get(f"/api/v1/{address}").json()


def test_a_trade_costs_what_was_quoted_and_happens_once(agent, owner_api):
    quote = get(owner_api, "words/agent/quote/?spend=2100")
    first, again = post(owner_api, ORDER), post(owner_api, ORDER)
    assert (first.status_code, again.status_code, first.json()) == (201, 201, again.json())
    assert (quote["shares"], quote["total"], first.json()["total"]) == (10, "2012.012685", "2012.012685")
    portfolio = get(owner_api, "portfolio/")
    assert (portfolio["cash"], portfolio["holdings"][0]["shares"]) == ("7987.987315", 10)
    assert get(owner_api, "words/AGENT/")["price"] == "200.400801603"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (ORDER | {"shares": 0}, 400, "invalid"),
        (ORDER | {"shares": 1.5}, 400, "invalid"),
        (ORDER | {"shares": True}, 400, "invalid"),
        (ORDER | {"shares": 10**30}, 400, "invalid"),
        (ORDER | {"limit_price": "NaN"}, 400, "invalid"),
        (ORDER | {"limit_price": "1e999999999"}, 400, "invalid"),
        (ORDER | {"limit": "1"}, 400, "invalid"),
        (ORDER | {"side": "\ud800"}, 400, "invalid"),
        ([ORDER], 400, "invalid"),
        ("[" * 100_000, 400, "parse_error"),
        (" " * 300_000, 400, "parse_error"),
        (ORDER | {"word": "nothing"}, 404, "unknown_word"),
        (ORDER | {"limit_price": "200"}, 409, "limit_passed"),
        (ORDER | {"shares": 50}, 409, "not_enough_cash"),
        (ORDER | {"side": "SELL"}, 409, "not_enough_shares"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_refusal_has_a_code_and_a_detail(agent, owner_api, body, status, code):
    response = post(owner_api, body)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["detail"]
    assert not Trade.objects.exists()


def test_a_trade_needs_a_key_and_a_token_and_not_a_cookie(agent, owner_api, owner_client):
    assert "Idempotency-Key" in post(owner_api, ORDER, key="").json()["detail"]
    assert post(owner_client, ORDER).status_code == 401


def test_while_closed_an_order_can_be_placed_and_cancelled(agent, owner_api):
    close_market(reason="Repairs.")
    assert get(owner_api, "market/")["closed_because"] == "halted"
    assert post(owner_api, ORDER).json()["code"] == "market_closed"
    order = post(owner_api, ORDER | {"limit_price": 210}, to="orders").json()
    assert get(owner_api, "orders/?state=open")["results"] == [order]
    owner_api.delete(f"/api/v1/orders/{order['id']}/")
    assert get(owner_api, f"orders/{order['id']}/")["state"] == "cancelled"


def test_a_royalty_shows_in_history_statement_and_rankings(agent, owner, owner_api):
    buy(owner, agent, 10)
    [paper, *_] = publish(TUESDAY, ["An agent."], of=10)
    assert get(owner_api, "words/agent/history/")["results"][0]["used_by"] == 1
    assert get(owner_api, "portfolio/royalties/")["results"][0]["amount"] == "20.000000"
    assert get(owner_api, f"portfolio/royalties/{TUESDAY}/")["results"] == [
        {"paper": paper.id.text, "words": ["agent"], "amount": "20.000000"}
    ]
    first = get(owner_api, "statement/?limit=3")
    assert [line["kind"] for line in first["results"]] == ["royalty", "fee", "trade"]
    assert owner_api.get(first["next"]).json()["results"][0]["cash"] == "10000.000000"
    [standing] = get(owner_api, "rankings/?period=all")["results"]
    assert standing["worth"] == get(owner_api, "portfolio/history/")["results"][0]["worth"]
    assert get(owner_api, "players/OWNER/")["standings"]["all"] == standing


def test_someone_who_plays_in_private_is_never_named(agent, owner, owner_api, client):
    buy(owner, agent, 10)
    publish(TUESDAY, ["An agent."], of=10)
    owner_api.patch("/api/v1/me/", {"public": False}, "application/json")
    assert get(client, "rankings/")["results"] == []
    assert get(client, "words/agent/trades/")["results"][0]["player"] is None
    assert get(client, "players/owner/")["code"] == "not_found"


def test_a_word_is_previewed_proposed_and_withdrawn(agent, owner_api):
    assert get(owner_api, "proposals/preview/?word=acts")["opening_price"] == "100.000000000"
    proposal = post(owner_api, {"word": "acts"}, to="proposals").json()
    owner_api.delete(f"/api/v1/proposals/{proposal['id']}/")
    assert get(owner_api, "proposals/")["results"][0]["state"] == "withdrawn"


@time_machine.travel("2026-01-05T12:00:15Z", tick=False)
def test_throttling_is_by_account_and_says_when_to_retry(agent, owner_api, other, settings):
    settings.RATE_LIMIT_SCALE = 2.5 / rate_limits.TRADES.count
    *_, refused = (post(owner_api, ORDER, key=key) for key in "abc")
    assert (refused.status_code, refused.json()["code"], refused["Retry-After"]) == (429, "throttled", "45")
    assert post(api_client(other), ORDER).status_code == 201


@pytest.mark.parametrize("address", ["words/", "trades/", "statement/", "portfolio/", "portfolio/royalties/"])
def test_queries_do_not_grow_with_rows(agent, owner, owner_api, address):
    def queries_after(word, day):
        buy(owner, word, 1)
        publish(day, ["An agent on a torus."])
        get(owner_api, "me/")
        with CaptureQueriesContext(connection) as captured:
            assert owner_api.get(f"/api/v1/{address}").status_code == 200
        return len(captured)

    few = queries_after("agent", TUESDAY)
    create_word(name="another")
    assert queries_after("torus", WEDNESDAY) == few
