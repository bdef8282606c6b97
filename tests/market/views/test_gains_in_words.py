"""A day's whole gain or loss comes first, and no part of it has a sign that misleads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from market.amounts import show_credits, to_cents
from market.calls.calling import withdraw_call
from market.constants import CREDIT, GRANT
from market.models import Transfer
from market.players.corrections import reverse_transfer
from market.players.earnings import Gain, gain_of
from market.players.portfolios import portfolio_of
from market.players.visits import news_for, record_visit
from tests.support.calls import call, next_listings, open_calls_market
from tests.support.factories import TUESDAY, WEDNESDAY, buy, publish, sell
from tests.support.market_pages import main, texts

MARGIN, NEWS = "//section[@id='portfolio-margin']", "//section[@class='since-visit']"


@pytest.fixture
def holder(owner, agent):
    """She has seen Tuesday, with ten shares of agent at about 200."""
    buy(owner, agent, 10)
    publish(TUESDAY, ["An agent."] * 2, of=10)
    record_visit(user=owner)
    return owner


def test_a_day_that_paid_royalties_and_lost_more_leads_with_the_loss(holder, owner_client):
    before = portfolio_of(holder).worth
    publish(WEDNESDAY, ["An agent."], of=10)
    lost = show_credits(before - portfolio_of(holder).worth)
    papers = owner_client.get("/papers/")
    assert f"You lost {lost} on Wed 5 Mar 2025, counting 13.33 in royalties." in texts(papers, MARGIN)[0]
    assert texts(papers, f"{MARGIN}//*[@class='up']") == []
    (news,) = texts(owner_client.get("/portfolio/"), NEWS)
    assert news.startswith(f"Since your last visit, you lost {lost} Over one listing, price changes cost you")
    assert "royalties brought you 13.33" in news and "fees" not in news


def test_selling_after_a_fall_makes_no_gain_of_fees(holder):
    sell(holder, "agent", 1)
    publish(WEDNESDAY, [], of=10)
    gain = news_for(holder).gain
    assert gain.fees == 0 and gain.total == portfolio_of(holder).latest_gain < 0


def test_a_reversal_is_a_part_of_its_day(holder):
    reverse_transfer(transfer=Transfer.objects.get(kind="royalty"))
    publish(WEDNESDAY, ["An agent."] * 2, of=10)
    assert "corrections cost you 40.00" in news_for(holder).gain.parts_in_words


def test_the_margin_has_no_result_before_her_first_listing(owner, owner_client, agent):
    buy(owner, agent, 1)
    assert "The next listing moves" in texts(owner_client.get("/papers/"), MARGIN)[0]
    assert portfolio_of(owner).latest_gain is None


def test_a_call_counts_at_its_stake_until_it_is_decided(owner, owner_client, owner_api):
    open_calls_market()
    call(owner, "world model", "over", 100)
    call(owner, "KV cache", "under", 30)
    withdraw_call(user=owner, call_id=call(owner, "dark matter").id)
    next_listings(9)
    assert gain_of(owner, portfolio_of(owner)) == Gain() and news_for(owner) is None
    assert "Worth 10,000.00 Cash 9,870.00 Staked on calls 130.00" in main(owner_client.get("/portfolio/"))
    next_listings(1)
    held = portfolio_of(owner)
    assert gain_of(owner, held) == news_for(owner).gain == Gain(calls=60 * CREDIT)
    assert held.latest_gain == held.worth - GRANT == 60 * CREDIT
    assert "You gained 60.00" in texts(owner_client.get("/papers/"), MARGIN)[0]
    assert "calls brought you 60.00" in texts(owner_client.get("/portfolio/"), NEWS)[0]
    answer = owner_api.get("/api/v1/portfolio/").json()
    assert answer["gain"]["calls"] == answer["latest_gain"] == "60.000000"


AMOUNTS = st.integers(-50 * CREDIT, 50 * CREDIT) | st.integers(-9000, 9000)


@given(st.builds(Gain, AMOUNTS, AMOUNTS, AMOUNTS, AMOUNTS, AMOUNTS))
def test_the_parts_add_up_as_they_are_shown(gain):
    assert sum(gain.parts.values()) == to_cents(gain.total)
    assert all(amount and amount == to_cents(amount) for amount in gain.parts.values())
