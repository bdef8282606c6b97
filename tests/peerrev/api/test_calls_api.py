import csv

import pytest

from tests.support.calls import call, next_listings, open_calls_market
from tests.support.factories import api_client

ADDRESS = "/api/v1/calls/"


@pytest.fixture(autouse=True)
def _history(db):
    open_calls_market()


def post(client, key="k", **terms):
    body = {"phrase": "world model", "side": "over", "stake": 100} | terms
    return client.post(ADDRESS, body, "application/json", headers={"Idempotency-Key": key})


def test_a_script_reads_the_line_calls_and_follows_the_call_to_its_end(client, owner_api):
    offer = client.get("/api/v1/phrases/", {"q": "world model", "in": "math"}).json()["call"]
    assert offer == {"archive": "cs", "line": "380.00"}
    answer = post(owner_api, line=offer["line"])
    made = answer.json()
    assert answer.status_code == 201
    assert [made[name] for name in ("phrase", "archive", "side", "stake", "line", "state")] == [
        *("world model", "cs", "over", "100.000000", "380.00", "open")
    ]
    assert (made["progress"]["listings_left"], made["progress"]["per_thousand"]) == (10, None)
    assert post(owner_api, phrase=" World-Models", side="OVER", stake=made["stake"], line=380).json() == made

    days = next_listings(10)
    [ended] = owner_api.get(ADDRESS, {"state": "won"}).json()["results"]
    assert ended == owner_api.get(f"{ADDRESS}{made['id']}/").json()
    assert ended["payout"] == "190.000000"
    assert ended["progress"] == {
        "listings": 10,
        "listings_left": 0,
        "papers": 20,
        "of": 50,
        "per_thousand": "400.0000",
        "points": [{"day": str(day), "papers": 2, "of": 5} for day in days],
    }
    assert owner_api.get(ADDRESS, {"state": "open"}).json()["results"] == []
    assert owner_api.delete(f"{ADDRESS}{made['id']}/").json()["code"] == "not_withdrawable"


def test_only_its_maker_sees_or_withdraws_a_call(owner, owner_api, other):
    address, stranger = f"{ADDRESS}{call(owner).id}/", api_client(other)
    assert stranger.get(ADDRESS).json()["results"] == []
    assert stranger.get(address).status_code == stranger.delete(address).status_code == 404
    assert owner_api.delete(f"{ADDRESS}{10**30}/").status_code == 404
    assert [owner_api.delete(address).status_code for _ in range(2)] == [204, 204]
    assert owner_api.get(address).json()["state"] == "withdrawn"


def test_a_refusal_has_its_code_and_names_the_cause(owner_api):
    for terms, status, code, cause in [
        ({"key": ""}, 400, "invalid", "Idempotency-Key"),
        ({"phrase": "one, two"}, 400, "invalid", "one phrase at a time"),
        ({"phrase": None}, 400, "invalid", "phrase: "),
        ({"phrase": "a\x00b"}, 400, "invalid", "phrase: "),
        ({"side": "buy"}, 400, "invalid", "side: "),
        ({"stake": 201}, 400, "invalid", "200"),
        ({"stake": 10.5}, 400, "invalid", "stake: "),
        ({"line": "380.001"}, 400, "invalid", "two decimals"),
        ({"line": "NaN"}, 400, "invalid", "line: "),
        ({"lines": 380}, 400, "invalid", "no such field"),
        ({"line": 379.99}, 409, "line_changed", "380.00"),
        ({"line": 0}, 409, "line_changed", "380.00"),
        ({"phrase": "agent"}, 409, "phrase_too_rare", "10 short"),
    ]:
        answer = post(owner_api, **terms)
        assert (answer.status_code, answer.json()["code"]) == (status, code), terms
        assert cause in answer.json()["detail"]
    assert owner_api.get(ADDRESS).json()["results"] == []


def test_calling_is_rate_limited(owner_api, settings, time_machine):
    time_machine.move_to("2025-03-05 12:00", tick=False)
    settings.RATE_LIMIT_SCALE = 1 / 60
    assert [post(owner_api).status_code for _ in range(3)] == [201, 201, 429]


def test_the_statement_names_each_call_on_its_page_in_its_file_and_here(owner, owner_api, owner_client):
    owner_api.delete(f"{ADDRESS}{call(owner, 'dark matter', 'under', 10).id}/")
    won = call(owner)
    next_listings(10)
    said = [
        "Staked: “dark matter” under 950.00 in astro-ph",
        "Stake returned, withdrawn: “dark matter” under 950.00 in astro-ph",
        "Staked: “world model” over 380.00 in cs",
        "Won: “world model” over 380.00 in cs",
    ]
    lines = owner_api.get("/api/v1/statement/").json()["results"]
    assert [line["description"] for line in lines[3::-1]] == said
    assert (lines[0]["kind"], lines[0]["cash"]) == ("winnings", "10090.000000")
    page = owner_client.get("/portfolio/statement/").text
    assert all(description in page for description in said)
    file = owner_client.get("/portfolio/statement.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(file.splitlines()))
    assert [row["description"] for row in rows[1:]] == said
    assert (rows[-1]["call"], rows[-1]["phrase"], rows[-1]["amount"]) == (str(won.id), "world model", "190")
