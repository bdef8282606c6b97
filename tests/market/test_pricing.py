from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from market import pricing
from market.amounts import as_credits, as_price, show_credits, to_price
from market.constants import CREDIT, PRICE_UNIT

prices = st.integers(PRICE_UNIT, 1000 * PRICE_UNIT)


def test_the_worked_example_holds_to_the_last_digit():
    bought = pricing.quote_buy(to_price(80), 50)
    assert as_credits(bought.amount) == Decimal("4008.021398")
    assert as_credits(bought.fee) == Decimal("20.040107")
    assert as_price(bought.price_after) == Decimal("80.321285141")

    assert pricing.royalty(50, used_by=120, window_papers=20_000) == 12 * CREDIT
    settled = pricing.settled_price(bought.price_after, used_by=120, new_papers=1000, window_papers=20_000)
    assert as_price(settled) == Decimal("82.305220884")

    sold = pricing.quote_sell(settled, 50)
    assert as_credits(sold.amount) == Decimal("4106.816517")
    assert as_credits(sold.fee) == Decimal("20.534083")
    assert as_price(sold.price_after) == Decimal("81.967901572")


@given(prices, st.integers(1, 200), st.integers(1, 200))
def test_splitting_a_buy_changes_its_cost_only_by_rounding(price, first, second):
    one = pricing.quote_buy(price, first)
    two = pricing.quote_buy(one.price_after, second)
    whole = pricing.quote_buy(price, first + second)
    assert abs(one.amount + two.amount - whole.amount) <= 2
    assert abs(two.price_after - whole.price_after) <= 2


@given(prices, st.integers(1, 500))
def test_undoing_a_buy_restores_the_price_and_costs_only_the_fees(price, shares):
    bought = pricing.quote_buy(price, shares)
    sold = pricing.quote_sell(bought.price_after, shares, pricing.Fresh(shares, bought.amount))
    assert 0 <= bought.amount - sold.amount <= 2
    assert abs(sold.price_after - price) <= 1


@given(prices, st.integers(1, 500), st.integers(0, 500), st.integers(1, 10**9))
def test_fresh_shares_never_bring_more_than_they_cost(price, fresh, older, cost):
    sold = pricing.quote_sell(price, fresh + older, pricing.Fresh(fresh, cost))
    after_fresh = pricing.quote_sell(price, fresh).price_after
    older_alone = pricing.quote_sell(after_fresh, older).amount if older else 0
    assert sold.amount <= cost + older_alone + 1
    assert sold.amount <= pricing.quote_sell(price, fresh + older).amount


@given(prices, st.integers(0, 2_000_000 * CREDIT))
def test_affordable_shares_is_the_most_that_the_money_buys(price, money):
    shares = pricing.affordable_shares(price, money)
    assert pricing.quote_buy(price, shares).total <= money
    assert shares == pricing.largest_buy(price) or pricing.quote_buy(price, shares + 1).total > money


@given(prices, st.integers(1, 3000), st.data())
def test_a_first_listing_gives_usage_per_thousand_whatever_the_price_was(price, papers, data):
    used_by = data.draw(st.integers(1, papers))
    settled = pricing.settled_price(price, used_by=used_by, new_papers=papers, window_papers=papers)
    assert abs(as_price(settled) - Decimal(1000 * used_by) / papers) <= Decimal("0.0000000005")


def test_a_settlement_never_gives_less_than_ten_cents():
    assert pricing.settled_price(to_price(1), used_by=0, new_papers=99, window_papers=100) == to_price("0.1")


@pytest.mark.parametrize(
    ("money", "shown"), [(1_234_565_000, "1,234.57"), (-5_000_000, "−5.00"), (-1, "0.00"), (0, "0.00")]
)
def test_people_see_two_decimals(money, shown):
    assert show_credits(money) == shown
