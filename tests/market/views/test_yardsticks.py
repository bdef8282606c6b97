from datetime import timedelta
from decimal import Decimal

import pytest

from market.amounts import to_price
from market.constants import GRANT
from market.models import Worth
from market.players.comparisons import compare_in_period
from market.players.portfolios import portfolio_of
from market.players.privacy import set_public
from market.players.rankings import Period, ranking_for
from market.players.yardsticks import Start, yardsticks_from
from market.trades.delisting import delist_word
from market.words.vocabulary import create_word, find_word
from papers import taxonomy
from papers.reading.watches import watch_subjects
from tests.support.factories import FRIDAY, MONDAY, THURSDAY, TUESDAY, WEDNESDAY, buy, publish
from tests.support.market_pages import main, table

YARDSTICKS, CHART = "//table[@class='yardsticks']", "//figure//table"


def listing(day, computing, physics):
    publish(day, computing, of=50, settle=False)
    publish(day, physics, of=50, categories=["gr-qc"])


@pytest.fixture
def two_fields(db):
    """Agent is computer science's word and quark is physics's, both at 100. Nobody uses the third."""
    for name in ("agent", "quark", "torus"):
        create_word(name=name)
    listing(MONDAY, ["An agent."] * 10, ["A quark."] * 10)


def tuesday():
    """Agent goes to 150 and pays 4 a share. Quark goes to 75 and pays 1."""
    listing(TUESDAY, ["An agent."] * 20, ["A quark."] * 5)


def returns(comparison):
    return {each.yardstick.name: str(each.percent) for each in [comparison.market, *comparison.fields]}


def test_a_yardstick_holds_its_words_evenly_with_royalties_and_a_newcomer_s_fees(two_fields):
    tuesday()
    assert returns(compare_in_period(Period.ALL)) == {
        "The whole market": "13.87",
        "Computer Science": "52.49",  # (150 × 0.995 + 4) / 100.5
        "Physics": "-24.75",  # (75 × 0.995 + 1) / 100.5
    }


def test_a_player_who_buys_the_whole_market_does_as_well_as_it_in_every_period(two_fields, owner):
    """With one share of each, which hardly moves a price, so her return is on that part of her worth."""
    spent = sum(buy(owner, word, 1).quote.total for word in ("agent", "quark"))
    for day in (TUESDAY, FRIDAY):
        listing(day, ["An agent."] * 11, ["A quark."] * 11)
    at_the_weekend = portfolio_of(owner)
    listing(MONDAY + timedelta(days=7), ["An agent."] * 13, ["A quark."] * 11)
    for period, invested in {Period.ALL: spent, Period.WEEK: at_the_weekend.invested}.items():
        comparison = compare_in_period(period, owner)
        assert comparison.own.percent == ranking_for(period).standing_of(owner).percent
        gain = comparison.own.worth - comparison.start.worth
        assert 100 * gain / invested == pytest.approx(float(comparison.market.percent), abs=0.03)


def test_someone_who_is_invested_already_pays_no_fee(two_fields):
    listing(TUESDAY, ["An agent."] * 10, ["A quark."] * 10)
    worth = yardsticks_from(MONDAY)[0].worth_on(TUESDAY, Start(MONDAY, GRANT, is_in_cash=False))
    assert worth == pytest.approx(GRANT * (1 + 2 / 99.5))  # the price held, and a share was paid 2


def test_a_field_s_words_are_those_that_it_had_at_the_start(two_fields):
    for day in (TUESDAY, WEDNESDAY):
        listing(day, [], ["An agent and a torus."] * 40)
    assert [(each.name, each.words) for each in yardsticks_from(MONDAY)][::2] == [
        ("The whole market", 2),
        ("Physics", 1),
    ]
    assert [each.words for each in yardsticks_from(TUESDAY) if each.name == "Physics"] == [3]


def test_a_word_listed_before_the_first_listing_is_held_and_a_later_one_is_not(two_fields):
    create_word(name="knot", opening_price=to_price(50), opened_after=MONDAY)
    tuesday()
    create_word(name="sheaf", opening_price=to_price(50), opened_after=TUESDAY)
    listing(WEDNESDAY, [], [])
    assert [yardsticks_from(day)[0].words for day in (MONDAY, TUESDAY)] == [3, 4]


def test_a_delisted_word_stays_at_its_last_price(two_fields):
    tuesday()
    delist_word(word=find_word("quark"))
    listing(WEDNESDAY, [], ["A quark."] * 50)
    assert returns(compare_in_period(Period.ALL))["Physics"] == "-24.75"


def test_a_latecomer_is_measured_over_her_own_listings_even_in_private(
    two_fields, owner, other, owner_client
):
    buy(other, "quark", 1)
    tuesday()
    buy(owner, "agent", 30)
    assert compare_in_period(Period.WEEK, owner).own is None
    listing(WEDNESDAY, ["An agent."] * 30, [])
    starts = [compare_in_period(Period.WEEK, player).start.day for player in (other, owner)]
    assert starts == [MONDAY, TUESDAY]
    assert "That is ahead of the whole market" in main(owner_client.get("/leaderboard/"))
    set_public(user=owner, public=False)
    names = [row[0] for row in table(owner_client.get("/leaderboard/"), YARDSTICKS)]
    assert names == ["Computer Science 1 word", "You", "The whole market 2 words", "Physics 1 word"]


def test_the_chart_draws_the_market_and_her_field_or_the_one_she_picks(
    two_fields, owner, owner_client, client
):
    buy(owner, "agent", 1)
    assert "From the next listing on" in main(owner_client.get("/portfolio/"))
    tuesday()
    watch_subjects(user=owner, subjects=[taxonomy.subject("hep-th")])
    assert table(owner_client.get("/portfolio/"), CHART)[0][2:] == ["11,387.06", "7,524.88"]
    for reader, page in [(owner_client, "/portfolio/"), (client, "/players/owner/")]:
        latest, first = table(reader.get(page, {"field": "GRP_CS"}), CHART)
        assert latest[3].startswith("15,249.") and first[1:] == ["10,000.00"] * 3
        assert reader.get(page, {"field": "alchemy"}).status_code == 404
        assert len(table(reader.get(page, {"field": "grp_econ"}), CHART)[0]) == 3  # it has no words


def test_a_chart_that_starts_midway_starts_the_yardsticks_from_her_worth(two_fields, owner, owner_client):
    buy(owner, "agent", 50)
    for later in range(22):
        publish(TUESDAY + timedelta(days=later), ["An agent."], of=2)
    _, own, market = table(owner_client.get("/portfolio/", {"range": "month"}), CHART)[-1]
    assert own == market != "10,000.00"


def test_the_api_gives_the_same_returns(two_fields, owner, owner_api, client):
    nothing = {"since": None, "through": None, "market": None, "by_field": []}
    assert client.get("/api/v1/yardsticks/").json() == nothing
    assert owner_api.get("/api/v1/portfolio/yardsticks/").json() == nothing | {"percent": None}
    tuesday()
    buy(owner, "agent", 30)
    listing(THURSDAY, [], [])
    everyone = client.get("/api/v1/yardsticks/", {"period": "all"}).json()
    own = owner_api.get("/api/v1/portfolio/yardsticks/").json()
    gain = Decimal(Worth.objects.get().worth - GRANT)
    assert own == everyone | {"percent": str(round(100 * gain / GRANT, 2))}
    assert (own["since"], own["market"]["field"], own["market"]["words"]) == ("2025-03-04", None, 2)
    assert [each["field"] for each in own["by_field"]] == ["grp_cs", "grp_physics"]
    assert client.get("/api/v1/yardsticks/", {"period": "year"}).status_code == 400
