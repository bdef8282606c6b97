from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from market.books.ledger import ensure_player
from market.constants import CREDIT
from market.models import Player, Settlement, Worth
from market.players.privacy import set_public
from market.players.rankings import Period
from tests.support.factories import TUESDAY, buy, publish
from tests.support.market_pages import main, table, texts


def record_worths(day, **worths):
    settlement = Settlement.objects.create(day=day, revision=1, new_papers=1, window_papers=1)
    for handle, worth in worths.items():
        player = ensure_player(user=User.objects.get_or_create(username=handle)[0])
        Worth.objects.create(player=player, settlement=settlement, worth=worth * CREDIT)


def board(client, **query):
    return [" ".join(row[:3]) for row in table(client.get("/leaderboard/", query))]


@pytest.fixture
def rivals(owner, other, agent):
    buy(owner, agent, 10)
    buy(other, "torus", 10)
    publish(TUESDAY, ["An agent."] * 4, of=10)


def test_each_period_has_its_own_base_and_a_newcomer_starts_from_the_grant(client, db):
    record_worths(date(2025, 3, 31), veteran=20_000)
    record_worths(date(2025, 4, 4), veteran=25_000, spring=12_000)
    record_worths(date(2025, 4, 7), veteran=1, spring=1, newcomer=1)
    record_worths(date(2025, 4, 8), veteran=24_000, spring=12_600, newcomer=11_000)
    assert board(client) == ["1 newcomer ▲ 10.00%", "2 spring ▲ 5.00%", "3 veteran ▼ 4.00%"]
    assert board(client, period="season") == [
        "1 spring ▲ 26.00%",
        "2 veteran ▲ 20.00%",
        "3 newcomer ▲ 10.00%",
    ]
    assert board(client, period="All")[0] == "1 veteran ▲ 140.00%"


@pytest.mark.parametrize(
    ("period", "latest", "first"),
    [
        (Period.WEEK, date(2026, 1, 2), date(2025, 12, 29)),
        (Period.WEEK, date(2026, 1, 5), date(2026, 1, 5)),
        (Period.SEASON, date(2025, 12, 31), date(2025, 10, 1)),
        (Period.SEASON, date(2026, 1, 1), date(2026, 1, 1)),
    ],
)
def test_a_period_follows_the_calendar(period, latest, first):
    assert period.first_day(latest) == first


def test_losing_nearly_everything_buys_no_large_return(client, db):
    record_worths(date(2025, 4, 4), ruined=100, steady=10_000)
    record_worths(date(2025, 4, 7), ruined=200, steady=10_200)
    assert board(client) == ["1 steady ▲ 2.00%", "2 ruined ▲ 1.00%"]


def test_level_players_share_a_rank_across_pages_and_each_finds_their_own(owner, owner_client):
    record_worths(TUESDAY, best=12_000, **{f"level{number}": 11_000 for number in range(51)}, owner=9_000)
    assert board(owner_client, page=2) == [
        "2 level49 ▲ 10.00%",
        "2 level50 ▲ 10.00%",
        "53 owner you ▼ 10.00%",
    ]
    response = owner_client.get("/leaderboard/")
    assert "You are 53rd of 53" in main(response)
    assert 'href="?page=2#you"' in response.text


def test_going_private_removes_a_name_at_once_and_can_be_undone(client, owner_client, rivals):
    pages = ["/leaderboard/", "/words/agent/"]
    assert all("owner" in client.get(page).text for page in pages)
    owner_client.post("/portfolio/privacy/", {})
    assert not any("owner" in client.get(page).text for page in pages)
    assert board(client)[0].startswith("1 other")
    assert "A player bought 10 shares" in main(client.get("/words/agent/"))
    assert "You play in private" in main(owner_client.get("/leaderboard/"))
    owner_client.post("/portfolio/privacy/", {"public": "on"})
    assert board(client)[0].startswith("1 owner")


def test_going_public_is_limited_and_going_private_never_is(owner, owner_client, settings, time_machine):
    settings.RATE_LIMIT_SCALE = 1
    time_machine.move_to(timezone.now().replace(minute=0))  # the start of an hour
    for _ in range(4):
        assert owner_client.post("/portfolio/privacy/", {}).status_code == 302
        response = owner_client.post("/portfolio/privacy/", {"public": "on"})
    assert "You have changed this too often" in main(response)
    assert not Player.objects.get(pk=owner.pk).is_public


def test_privacy_can_be_chosen_before_the_first_trade(client, owner, owner_client, agent):
    owner_client.post("/portfolio/privacy/", {})
    buy(owner, agent, 1)
    assert "owner" not in client.get("/words/agent/").text


def test_a_closed_account_is_never_named_even_from_a_cached_ranking(client, rivals):
    assert len(board(client)) == 2
    User.objects.filter(username="owner").update(is_active=False)
    assert not any("owner" in client.get(page).text for page in ["/leaderboard/", "/words/agent/"])
    assert client.get("/players/owner/").status_code == 404


def test_an_excluded_player_has_no_rank_and_is_told(client, owner, owner_client, rivals):
    Player.objects.filter(pk=owner.pk).update(is_excluded=True)
    assert [row.split()[:2] for row in board(client)] == [["1", "other"]]
    assert "A moderator has taken you out" in main(owner_client.get("/leaderboard/"))
    assert " of 1" not in main(client.get("/players/owner/"))


def test_a_profile_has_ranks_holdings_and_trades(client, rivals):
    assert client.get("/players/OWNER/").url == "/players/owner/"
    response = client.get("/players/owner/")
    assert "This week 1st of 2" in main(response)
    assert table(response, "//table[.//th='Word']")[0][:2] == ["agent", "10"]
    assert texts(response, "//ul[@class='trades']/li/span") == ["bought 10 shares of agent at 200.20"]


def test_a_private_player_and_a_mere_reader_look_like_nobody(client, owner, other, owner_client, agent):
    buy(owner, agent, 1)
    owner_client.post("/portfolio/privacy/", {})
    ensure_player(user=other)
    for handle in ("owner", "other", "nobody"):
        response = client.get(f"/players/{handle}/")
        assert response.status_code == 404
        assert "No player with that handle has a public profile." in response.text


@pytest.mark.parametrize("page", ["/leaderboard/", "/words/agent/", "/players/owner/"])
def test_a_sample_player_is_labelled_wherever_they_are_named(client, rivals, page):
    User.objects.filter(username="owner").update(is_sample=True)
    assert "sample player" in main(client.get(page))


def test_someone_not_yet_ranked_is_told_what_to_do(owner, owner_client, agent):
    assert "Buy a word, and you will be ranked" in main(owner_client.get("/leaderboard/"))
    buy(owner, agent, 1)
    assert "You will be ranked when the next listing settles" in main(owner_client.get("/leaderboard/"))


def test_going_private_changes_the_leaderboard_and_leaves_listings_cached(client, owner, other, agent):
    def reads_of_papers():
        with CaptureQueriesContext(connection) as made:
            assert client.get("/papers/").status_code == 200
        return sum("abstract_html" in query["sql"] for query in made)

    client.force_login(other)
    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."], of=10)
    assert "owner" in main(client.get("/leaderboard/"))
    assert reads_of_papers() > 0
    set_public(user=owner, public=False)
    assert "owner" not in main(client.get("/leaderboard/"))
    assert reads_of_papers() == 0
