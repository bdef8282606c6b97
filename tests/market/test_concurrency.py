"""These run on SQLite, and on PostgreSQL when TEST_DATABASE_URL names a server."""

import random
from collections import Counter
from functools import partial

import pytest
from django.test import Client

from market import pricing
from market.books.ledger import ensure_player
from market.books.locks import lock_word
from market.constants import GRANT
from market.models import Holding, Opening, Order, Settlement, Trade, Transfer, Word, WordPrice
from market.opening import close_market, settle_and_open
from market.players.corrections import forfeit_player, reverse_transfer
from market.players.portfolios import cash_of
from market.trades.delisting import delist_word, freeze_word
from market.trades.orders import cancel_order
from market.words.vocabulary import find_word
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, api_client, buy, sell, user
from tests.support.live_market import assert_clean_books, fresh, listing, order
from tests.support.market_pages import form_fields
from tests.support.racing import after, held_up, outcome, race
from tests.support.services import wait_until

WORDS = ["agent", "torus", "black hole"]


@pytest.fixture(autouse=True)
def _books_stay_clean(committing_db, agent):
    yield
    assert_clean_books()
    assert_no_price_was_used_twice()


def assert_no_price_was_used_twice():
    """Each trade and settlement starts from the price at which the one before it ended."""
    for word in Word.objects.all():
        price = 0
        for settlement in Settlement.objects.order_by("day"):
            for settled in WordPrice.objects.filter(word=word, settlement=settlement):
                assert settled.price_before == price
                price = settled.price
            for trade in word.trades.filter(settlement=settlement).order_by("id"):
                assert trade.price_before == price
                price = trade.price_after
        assert word.price == price


@pytest.fixture
def crowd():
    return [user(f"player{number}") for number in range(6)]


def post(client, key, **terms):
    body = {"word": "agent", "side": "buy", "shares": 1} | terms
    return client.post("/api/v1/trades/", body, "application/json", headers={"Idempotency-Key": key})


def test_many_players_on_one_word_each_pay_the_next_price(agent, crowd):
    def buy_three(client):
        return [post(client, f"k{number}", shares=5).status_code for number in range(3)]

    assert race(*(partial(buy_three, api_client(player)) for player in crowd)) == [[201] * 3] * 6
    assert abs(fresh(agent).price - pricing.quote_buy(agent.price, 90).price_after) < 20  # billionths


def test_a_new_player_in_many_tabs_is_granted_once_and_never_overdraws(owner):
    tabs = [partial(post, api_client(owner), f"k{n}", word=WORDS[1 + n % 2], shares=45) for n in range(8)]
    answers = Counter(response.json().get("code", response.status_code) for response in race(*tabs))
    assert answers == {201: 2, "not_enough_cash": 6}


def test_the_same_shares_are_sold_once(owner):
    buy(owner, "agent", 10)
    assert race(*[partial(sell, owner, "agent", 10)] * 6).count("not_enough_shares") == 5


def test_a_repeated_key_trades_once_whichever_word_it_names(owner):
    responses = race(*(partial(post, api_client(owner), "same", word=WORDS[n % 2]) for n in range(8)))
    answers = Counter(response.json().get("id") or response.json()["code"] for response in responses)
    assert answers == {Trade.objects.get().id: 4, "key_reused": 4}


@pytest.mark.parametrize(("limit", "receipt"), [("", "Bought 49"), ("150", "Placed an order to buy 66")])
def test_a_ticket_for_all_sent_many_times_at_once_acts_once(agent, owner, limit, receipt):
    tabs = [Client(headers={"HX-Request": "true"}) for _ in range(5)]
    for tab in tabs:
        tab.force_login(owner)
    ticket = tabs[0].get("/words/agent/ticket/", {"unit": "all", "limit": limit})
    form = form_fields(ticket, "//form") | {"side": "buy"}
    responses = race(*(partial(tab.post, "/words/agent/trade/", form) for tab in tabs))
    assert any(receipt in response.text for response in responses)
    assert all(
        receipt.lower() in response.text.lower() for response in responses
    )  # or "it bought 49" already
    assert Trade.objects.count() + Order.objects.count() == 1


def test_settlers_at_once_pay_once_and_try_the_orders_once(owner, other):
    buy(owner, "agent", 10)
    order(other, "buy", 1, 300)
    listing(TUESDAY, settle=False)
    assert sum(map(len, race(*[settle_and_open] * 4))) == 1
    assert Transfer.objects.filter(kind="royalty").count() == 1
    assert (Opening.objects.filter(day=TUESDAY).count(), Trade.objects.count()) == (1, 2)


def test_a_trade_that_waits_for_a_settlement_gets_the_new_price_after_the_standing_orders(owner, other):
    ensure_player(user=owner)
    placed = order(other, "buy", 1, 500)
    listing(TUESDAY, agents=6, settle=False)
    done = after(settle_and_open, partial(buy, owner, "agent", 1))
    assert done.price_before == fresh(placed).trade.price_after > 400 * 10**9


def test_a_trade_that_waits_for_its_lock_until_the_closing_is_refused(live, clock, agent, owner):
    ensure_player(user=owner)
    clock(MONDAY, "19:44:59")
    with held_up(partial(buy, owner, agent, 1), behind=partial(lock_word, agent.id)) as trade:
        clock(MONDAY, "19:45:00")
    assert trade.result() == "market_closed"


def test_a_trade_that_waits_for_a_moderator_is_refused(agent, owner):
    buy(owner, agent, 5)
    for change, code in [
        (partial(freeze_word, word=agent), "word_not_trading"),
        (partial(delist_word, word=agent), "word_not_trading"),
        (partial(close_market, reason="A test"), "market_closed"),
    ]:
        assert after(change, partial(sell, owner, agent, 1)) == code


def test_a_delisting_that_waits_for_a_trade_or_an_order_takes_it_in(agent, owner):
    def trade_and_order():
        buy(owner, agent, 5)
        order(owner, "buy", 1, 100)

    done = after(trade_and_order, partial(delist_word, word=agent))
    assert (done.shares, done.orders) == (5, 1)


def test_an_order_is_cancelled_or_filled_and_never_both(owner):
    first = order(owner, "buy", 1, 300)
    listing(TUESDAY, settle=False)
    assert after(settle_and_open, partial(cancel_order, user=owner, order_id=first.id)) == "order_ended"
    second = order(owner, "buy", 1, 300)
    listing(WEDNESDAY, settle=False)
    after(partial(cancel_order, user=owner, order_id=second.id), settle_and_open)
    assert (fresh(second).state, Trade.objects.count()) == ("cancelled", 1)


def test_two_moderators_reverse_a_transfer_once(owner):
    done = buy(owner, "agent", 5)
    reverse = partial(reverse_transfer, transfer=Transfer.objects.get(kind="fee"))
    assert after(reverse, reverse) == "not_reversible"
    assert cash_of(owner) == GRANT - done.amount


def test_a_forfeit_that_waits_for_a_settlement_takes_its_royalty_too(owner):
    buy(owner, "agent", 5)
    listing(TUESDAY, settle=False)
    after(settle_and_open, partial(forfeit_player, user=owner))
    assert (cash_of(owner), Holding.objects.count()) == (0, 0)


def test_everything_at_once_ends_without_a_deadlock_or_an_error(crowd):
    for player in crowd:
        for word in WORDS:
            buy(player, word, 5)
        order(player, "sell", 1, 1)

    def play(player, client):
        dice, codes = random.Random(player.username), set()
        for number in range(10):
            terms = {"word": dice.choice(WORDS), "side": dice.choice(["buy", "sell"])}
            codes.add(post(client, f"k{number}", shares=dice.randint(1, 9), **terms).status_code)

        def has_traded():
            codes.add(post(client, "last", word="agent", side="buy", shares=1).status_code)
            return 201 in codes

        if player == crowd[1]:  # everyone's ten may have met a closed market
            wait_until(has_traded, "a trade is made")
        return codes

    def publish():
        listing(TUESDAY, agents=4)
        listing(WEDNESDAY, agents=1)

    def delist(name):
        while outcome(partial(delist_word, word=find_word(name))) == "market_closed":
            settle_and_open()

    others = [publish, partial(forfeit_player, user=crowd[0]), *(partial(delist, name) for name in WORDS[1:])]
    answers = race(*(partial(play, player, api_client(player)) for player in crowd), *others)
    assert {201} <= set().union(*answers[: len(crowd)]) <= {201, 409}
    assert Settlement.objects.count() == 3
    assert set(Holding.objects.values_list("word__slug", flat=True)) <= {"agent"}
