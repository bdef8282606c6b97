"""What holds for all of the market's pages."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.users import create_user
from market.words.vocabulary import create_word
from papers.edition import expire_pages
from tests.support.factories import TUESDAY, buy, publish

PUBLIC = ["/market/", "/how-it-works/", "/words/agent/", "/leaderboard/"]
OWN = [f"/portfolio/{page}" for page in ("", "royalties/", "statement/", "statement.csv", "privacy/")]
AFTER_PLAYING = ["/players/owner/", "/portfolio/royalties/2025-03-04/"]


def test_pages_work_before_any_listing(client, owner_client):
    create_word(name="agent")
    assert {client.get(page).status_code for page in [*PUBLIC, "/market/?field=cs"]} == {200}
    assert {owner_client.get(page).status_code for page in PUBLIC + OWN} == {200}


def test_a_player_s_own_pages_need_signing_in(client, db):
    for page in [*OWN, "/portfolio/royalties/2025-03-04/"]:
        assert client.get(page).url.startswith("/accounts/login/")


@pytest.mark.parametrize("value", ["\x00", "9" * 5000, "-1", "1e999", "<script>", "--price"])
def test_no_choice_in_an_address_breaks_a_page(owner, owner_client, agent, value):
    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."])
    takes = {
        "/market/": ["q", "field", "sort", "page"],
        "/leaderboard/": ["period", "page"],
        "/words/agent/": ["range"],
        "/portfolio/": ["range"],
        "/portfolio/statement/": ["page"],
        "/portfolio/royalties/": ["page"],
        "/portfolio/royalties/2025-03-04/": ["word", "page"],
    }
    for page, names in takes.items():
        for name in names:
            response = owner_client.get(page, {name: value})
            assert response.status_code in (200, 404)
            assert "<script>" not in response.text
    assert owner_client.get(f"/players/{value}/").status_code == 404


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", "2025-02-30"])
def test_a_day_that_paid_nothing_is_not_found(owner_client, agent, day):
    assert owner_client.get(f"/portfolio/royalties/{day}/").status_code == 404


def test_queries_do_not_grow_with_words_players_trades_or_listings(owner, owner_client, agent):
    def queries():
        counts = {}
        for page in PUBLIC + OWN + AFTER_PLAYING:
            owner_client.get(page)  # records the visit, and sorts the rankings
            expire_pages()
            with CaptureQueriesContext(connection) as captured:
                assert owner_client.get(page).status_code == 200
            counts[page] = len(captured)
        return counts

    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."] * 3, of=10)
    owner_client.get("/portfolio/")
    publish(TUESDAY + timedelta(days=1), ["An agent."], of=10)
    few = queries()
    for number, name in enumerate(["axion", "qubit", "pulsar"], 2):
        create_word(name=name)
        publish(TUESDAY + timedelta(days=number), [f"An agent, a torus and a {name}."] * 2, of=10)
        buy(owner, name, 1)
        buy(create_user(handle=f"player{number}"), agent, 1)
    publish(TUESDAY + timedelta(days=5), ["An agent, an axion and a qubit."], of=10)
    assert queries() == few
