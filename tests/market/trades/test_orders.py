import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from market import refusals
from market.constants import GRANT, MAX_OPEN_ORDERS
from market.models import Order, Trade
from market.opening import close_market, lift_close, settle_and_open
from market.players.portfolios import cash_of, portfolio_of
from market.trades.delisting import freeze_word, unfreeze_word
from market.trades.orders import cancel_order, place_order, standing_orders
from market.words.vocabulary import create_word
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, sell
from tests.support.live_market import assert_clean_books, fresh, listing, mark, order, weekdays_after


def test_an_order_placed_after_the_announcement_fills_at_the_new_price(live, clock, owner):
    clock(MONDAY, "20:05")
    placed = order(owner, "buy", 10, 500)
    assert (cash_of(owner), fresh(placed).state) == (GRANT, "open")
    listing(TUESDAY, agents=6)
    done = fresh(placed).trade
    assert (done.price_before, done.shares, done.settlement.day) == (400 * 10**9, 10, TUESDAY)
    assert portfolio_of(owner).latest_royalty == 0
    assert_clean_books()


def test_an_order_placed_while_open_waits_for_the_next_opening(agent, owner):
    placed = order(owner, "buy", 1, 500)
    settle_and_open()
    assert fresh(placed).state == "open"


def test_orders_are_tried_oldest_first_and_once_an_opening(agent, owner, other):
    buy(other, "agent", 40)
    price = fresh(agent).price
    too_early = order(owner, "buy", 1, "200.5")
    sale = order(other, "sell", 40, 100)
    listing(TUESDAY)
    assert fresh(sale).trade.price_before == (price + 200 * 10**9 + 1) // 2
    assert fresh(agent).price < too_early.limit_price
    settle_and_open()
    assert fresh(too_early).reason == "The average price would be 200.83, past the limit of 200.50."
    listing(WEDNESDAY)
    assert (fresh(too_early).state, fresh(too_early).reason) == ("filled", "")


def test_one_players_orders_build_on_each_other_and_fill_whole_or_not_at_all(agent, owner):
    placed = [
        order(owner, side, shares, 300 if side == "buy" else 100)
        for side, shares in [("sell", 1), ("buy", 45), ("buy", 10), ("sell", 45), ("sell", 1), ("buy", 10)]
    ]
    listing(TUESDAY)
    assert [fresh(one).state for one in placed] == ["open", "filled", "open", "filled", "open", "filled"]
    assert fresh(placed[4]).reason == "You hold no shares of “agent”."
    assert "enough for 4 shares" in fresh(placed[2]).reason
    (held,) = portfolio_of(owner).positions
    assert (held.shares, held.cost) == (10, fresh(placed[5]).trade.amount)
    assert_clean_books()


def test_a_holidays_opening_tries_orders_without_ageing_them(live, clock, owner):
    clock(MONDAY, "21:00")
    fills, waits = order(owner, "buy", 1, 210), order(owner, "buy", 1, 100)
    mark(TUESDAY, "absent")
    settle_and_open()
    assert (fresh(fills).state, standing_orders(owner)) == ("filled", [(waits, 20)])


def test_orders_wait_out_a_moderators_close_and_are_tried_when_it_is_lifted(agent, owner):
    close_market(reason="A test")
    placed = order(owner, "buy", 1, 210)
    settle_and_open()
    assert fresh(placed).state == "open"
    lift_close()
    assert fresh(placed).state == "filled"


def test_an_order_is_tried_at_its_twentieth_listing_and_then_lapses(agent, owner):
    never, at_last = order(owner, "buy", 1, 100), order(owner, "buy", 1, 195)
    *days, twentieth = weekdays_after(MONDAY, 20)
    for day in days:
        listing(day, settle=day == days[-1])
    assert standing_orders(owner) == [(never, 1), (at_last, 1)]
    listing(twentieth, agents=0)
    assert (fresh(never).state, fresh(at_last).state) == ("lapsed", "filled")
    assert "past the limit of 100.00" in fresh(never).reason


def test_after_a_long_downtime_old_orders_lapse_untried_and_new_ones_fill(live, clock, owner):
    old = order(owner, "buy", 1, 300)
    days = weekdays_after(MONDAY, 21)
    clock(days[-1], "09:00")
    new = order(owner, "buy", 1, 300)
    for day in days:
        listing(day, settle=day == days[-1])
    assert (fresh(old).state, fresh(new).state) == ("lapsed", "filled")


def test_an_order_from_before_the_first_listing_is_not_aged_by_history(owner):
    create_word(name="agent")
    placed = order(owner, "buy", 1, 100)
    listing(MONDAY, settle=False)
    listing(TUESDAY)
    assert standing_orders(owner) == [(placed, 20)]


@pytest.mark.parametrize(
    "change", [{"is_active": False}, {"must_verify_email": True}, {"suspended_from": "trading"}]
)
def test_a_barred_accounts_order_does_not_fill(agent, owner, change):
    placed = order(owner, "buy", 1, 300)
    User.objects.filter(pk=owner.pk).update(**change)
    owner.emailaddress_set.update(verified=False)
    listing(TUESDAY)
    assert fresh(placed).reason == "Your account was not allowed to trade."
    assert not Trade.objects.exists()
    with pytest.raises(refusals.AccountBarred):
        order(fresh(owner), "buy", 1, 300)


def test_an_order_for_a_frozen_word_waits(agent, owner):
    placed = order(owner, "buy", 1, 300)
    freeze_word(word=agent)
    listing(TUESDAY)
    assert "frozen" in fresh(placed).reason
    unfreeze_word(word=agent)
    listing(WEDNESDAY)
    assert fresh(placed).state == "filled"


def test_a_repeated_key_gives_the_first_order_and_refuses_another(agent, owner):
    assert order(owner, "buy", 1, 300, key="k") == order(owner, "buy", 1, 300, key="k")
    with pytest.raises(refusals.KeyReused):
        order(owner, "buy", 2, 300, key="k")


def test_only_its_owner_cancels_an_order_and_only_before_it_fills(agent, owner, other):
    dropped, kept = order(owner, "buy", 1, 300), order(owner, "buy", 2, 300)
    with pytest.raises(refusals.UnknownOrder):
        cancel_order(user=other, order_id=dropped.id)
    for _ in range(2):
        assert cancel_order(user=owner, order_id=dropped.id).state == "cancelled"
    listing(TUESDAY)
    with pytest.raises(refusals.OrderEnded, match="filled already"):
        cancel_order(user=owner, order_id=kept.id)
    assert [trade.shares for trade in Trade.objects.all()] == [2]


def test_orders_that_could_never_fill_or_are_too_many_are_refused(agent, owner):
    with pytest.raises(refusals.PriceTooLow):
        order(owner, "buy", 1, "0.99")
    with pytest.raises(refusals.InvalidOrder, match="needs a limit"):
        place_order(user=owner, word=agent, side="buy", shares=1, limit_price=None, key="k")
    for _ in range(MAX_OPEN_ORDERS):
        order(owner, "buy", 1, 5)
    with pytest.raises(refusals.TooManyOrders):
        order(owner, "buy", 1, 5)


@pytest.mark.parametrize(
    "terms",
    [{"shares": bad} for bad in (0, -1, 1.5, True, "3", 10**30)]
    + [{"limit_price": bad} for bad in (0, -1, 2.5, 10**30)]
    + [{"key": bad} for bad in ("", "a\0", "k" * 256)],
)
def test_the_services_refuse_bad_terms(agent, owner, terms):
    terms = {"shares": 1, "limit_price": 300 * 10**9, "key": "k"} | terms
    with pytest.raises(refusals.InvalidOrder):
        place_order(user=owner, word=agent, side="buy", **terms)
    with pytest.raises(refusals.InvalidOrder):
        sell(owner, agent, **terms)


def test_orders_that_do_not_fill_cost_an_opening_no_queries_of_their_own(agent, owner):
    counts = []
    buy(owner, "torus", 1)
    for day, orders in [(TUESDAY, 1), (WEDNESDAY, 8)]:
        for number in range(orders):
            order(owner, "buy", 1, 100 + number)
        listing(day, settle=False)
        with CaptureQueriesContext(connection) as queries:
            settle_and_open()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Order.objects.values("reason").distinct().count() == 8
