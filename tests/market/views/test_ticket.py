from urllib.parse import unquote

import pytest
from django.template.loader import render_to_string
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from market import pricing
from market.constants import CREDIT, GRANT, MAX_PRICE, PRICE_UNIT
from market.models import Holding, Order, Trade
from market.opening import close_market
from market.players.portfolios import cash_of
from market.trades.delisting import delist_word, freeze_word
from market.trades.forms import QuoteForm
from tests.support.factories import MONDAY, PASSWORD, TUESDAY, buy, sell
from tests.support.live_market import fresh, listing, order
from tests.support.market_pages import form_fields

HTMX = {"HX-Request": "true"}


def text(response):
    assert response.status_code == 200
    return " ".join(html.fromstring(response.text).text_content().split())


def fields(client, **typed):
    """What the ticket would send once it has quoted what was typed."""
    return dict(html.fromstring(client.get("/words/agent/ticket/", typed).text).forms[0].form_values())


def send(client, side, form=None, **typed):
    data = (form or fields(client, **typed)) | {"side": side} | typed
    return client.post("/words/agent/trade/", data, headers=HTMX)


def test_the_plain_ticket_buys_ten_shares(agent, owner_client):
    assert "Bought 10 shares of “agent” for 2,012.01." in text(send(owner_client, "buy"))


def test_an_amount_buys_as_much_as_fits_and_sells_as_little_as_brings_it(agent, owner_client):
    quote = text(owner_client.get("/words/agent/quote/", {"unit": "credits", "shares": "1,005"}))
    assert "Buys 4 shares for 804.32" in quote
    assert "Bought 4 shares" in text(send(owner_client, "buy", unit="credits", shares="1,005"))
    assert "Sold 3 shares" in text(send(owner_client, "sell", unit="credits", shares="400"))
    assert "brings only 199" in text(send(owner_client, "sell", unit="credits", shares="400"))
    assert "not enough for one share" in text(send(owner_client, "buy", unit="credits", shares="5"))


def test_all_buys_with_all_cash_or_sells_the_holding_and_a_double_click_does_it_once(agent, owner_client):
    for side, typed, did in [("buy", {"unit": "all"}, "bought 49"), ("sell", {"shares": "All"}, "sold 49")]:
        form = fields(owner_client, **typed)
        assert did.capitalize() in text(send(owner_client, side, form))
        assert f"used already: it {did}" in text(send(owner_client, side, form))
    assert (Trade.objects.count(), Holding.objects.count()) == (2, 0)


def test_a_used_ticket_does_not_make_another_order(agent, owner_client):
    form = fields(owner_client)
    send(owner_client, "buy", form)
    for typed in ({"shares": "3"}, {"limit": "150"}):
        assert "used already" in text(send(owner_client, "buy", form, **typed))
    assert (Trade.objects.count(), Order.objects.count()) == (1, 0)


def test_a_ticket_sent_again_gives_no_receipt_and_its_new_one_works(agent, owner_client):
    form = fields(owner_client)
    send(owner_client, "buy", form)
    again = send(owner_client, "buy", form)
    assert "used already: it bought 10 shares of “agent”. Nothing more was done." in text(again)
    assert "Bought" not in text(again) and "HX-Trigger" not in again
    assert "Bought 10" in text(send(owner_client, "buy", form_fields(again, "//form")))
    assert Holding.objects.get().shares == 20


@pytest.mark.parametrize(
    ("changed", "receipt"),
    [
        ({"unit": "all"}, "Bought 49 shares"),
        ({"shares": "40"}, "Bought 40 shares"),
        ({"shares": "900", "unit": "credits"}, "Bought 4 shares"),
        ({"limit": "150"}, "Placed an order to buy 10 shares"),
        ({"quoted_buy": ""}, "Bought 10 shares"),
    ],
)
def test_an_order_that_was_not_quoted_gets_its_quote_first(agent, owner_client, changed, receipt):
    answer = send(owner_client, "buy", fields(owner_client), **changed)
    assert "the quote was not for this order" in text(answer)
    assert (Trade.objects.count(), Order.objects.count()) == (0, 0)
    assert receipt in text(send(owner_client, "buy", form_fields(answer, "//form")))


def test_the_form_of_release_1_still_trades(agent, owner_client):
    form = {"shares": "3", "seen_price": agent.price, "key": "k"}
    assert "Bought 3 shares" in text(send(owner_client, "buy", form))


def test_all_does_not_grow_with_what_another_tab_has_done(agent, owner, owner_client):
    buy(owner, agent, 5)
    buy(owner, "torus", 50)
    form = fields(owner_client, unit="all")
    sell(owner, "torus", 50)
    assert "not for this order" in text(send(owner_client, "buy", form))
    buy(owner, agent, 5)
    assert "not for this order" in text(send(owner_client, "sell", form))
    assert Holding.objects.get().shares == 10


def test_an_order_that_cannot_be_quoted_says_why(agent, owner, owner_client):
    buy(owner, agent, 5)
    assert "You hold only 5 shares" in text(send(owner_client, "sell"))
    assert "enough for 44 shares" in text(send(owner_client, "buy", shares="90"))


def test_a_player_s_word_page_is_not_stored_for_back(agent, owner_client):
    assert "no-store" in owner_client.get("/words/agent/")["Cache-Control"]


def test_a_ticket_sent_after_the_sign_in_has_ended_comes_back_as_typed(agent, owner, client):
    typed = {"shares": "500", "unit": "credits", "side": "buy"}
    sign_in = client.post("/words/agent/trade/", typed).url
    sheet = HTMX | {"HX-Current-URL": "http://testserver/papers/"}
    from_sheet = client.post("/words/agent/trade/", typed | {"place": "sheet"}, headers=sheet)["HX-Redirect"]
    assert unquote(from_sheet).endswith("next=/papers/#unit=credits&shares=500&trade=agent&paper=")
    page = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert "Buys 2 shares" in text(page)
    assert not Trade.objects.exists()


@pytest.mark.parametrize(
    ("page", "paper", "back"),
    [("/", "2503.01234", "/paper/2503.01234/"), ("/", "", "/"), ("/papers/", "2503.01234", "/papers/")],
)
def test_signing_up_from_a_highlight_leads_back_to_its_paper(agent, client, page, paper, back):
    sign_up = client.get("/words/agent/start/", {"page": page, "paper": paper}).url
    assert f"next={back}#trade=agent" in unquote(sign_up)


def test_a_quote_that_has_gone_stale_is_refused(agent, owner_client):
    form = fields(owner_client)
    listing(TUESDAY, agents=3)
    assert "moved by more than 1%" in text(send(owner_client, "buy", form))


def test_a_limit_of_ones_own_places_a_standing_order_while_open(agent, owner_client):
    response = send(owner_client, "buy", unit="credits", shares="1000", limit="150,5")
    assert "order to buy 6 shares of “agent” at 150.50 or less" in text(response)
    assert "You have 1 standing order" in text(response)
    assert not Trade.objects.exists()


def test_the_quote_for_a_standing_order_warns_of_what_stands_in_its_way(agent, owner_client):
    assert "set a higher limit" in text(owner_client.get("/words/agent/quote/", {"limit": "0.5"}))
    assert "may not fill" in text(owner_client.get("/words/agent/quote/", {"limit": "150", "shares": "90"}))


def test_while_closed_the_ticket_says_why_and_until_when_and_takes_an_order(live, clock, owner, owner_client):
    clock(MONDAY, "21:00")
    shown = text(owner_client.get("/words/agent/ticket/"))
    assert "listing of Tuesday 4 March" in shown
    assert "That is in 3 hours, 15 minutes" in shown
    assert "Buy at the opening" in shown
    assert "Buys 10 shares at 210.21 or less: at most 2,112.61" in shown
    assert "order to buy 10 shares of “agent” at 210.21 or less" in text(send(owner_client, "buy"))
    listing(TUESDAY)
    assert Holding.objects.get(player=owner.pk).shares == 10


def test_an_order_for_all_at_the_opening_is_affordable_up_to_its_limit(live, clock, owner_client):
    clock(MONDAY, "21:00")
    send(owner_client, "buy", unit="all")
    placed = Order.objects.get()
    costs = [pricing.quote_at_limit(True, placed.shares + more, placed.limit_price).total for more in (0, 1)]
    assert costs[0] <= GRANT < costs[1]


def test_a_ticket_from_before_the_closing_or_the_opening_does_nothing_unasked(
    live, clock, owner, owner_client
):
    while_open = fields(owner_client)
    clock(MONDAY, "19:45")
    while_closed = fields(owner_client)
    response = send(owner_client, "buy", while_open, shares="7")
    assert "has closed, so nothing was traded" in text(response)
    assert "Buys 7 shares" in text(response)
    listing(TUESDAY)
    assert "has opened, so no order was placed" in text(send(owner_client, "buy", while_closed))
    assert (cash_of(owner), Order.objects.count()) == (GRANT, 0)


@pytest.mark.parametrize(("change", "word"), [(freeze_word, "frozen"), (delist_word, "delisted")])
def test_the_ticket_of_a_word_that_does_not_trade_says_so(agent, owner_client, change, word):
    form = fields(owner_client)
    change(word=agent)
    response = send(owner_client, "buy", form, limit="300")
    assert word in text(response)
    assert "<form" not in response.text
    assert not Order.objects.exists()


BAD = [
    "0",
    "-3",
    "1e400",
    "9" * 400,
    "ten",
    "NaN",
    "Infinity",
    "\0",
    "1,2,3",
    "1.000",
    "0.001",
    "<b>",
    "1e-999999",
]


@pytest.mark.parametrize("typed", [{"shares": None}, {"shares": None, "unit": "credits"}, {"limit": None}])
def test_a_bad_number_is_refused_beside_its_field_and_kept(agent, owner_client, typed):
    form, name = fields(owner_client), next(iter(typed))
    for bad in BAD + (["2.5", ""] if typed == {"shares": None} else []):
        page = html.fromstring(send(owner_client, "buy", form, **typed | {name: bad}).text.replace("\0", "?"))
        assert page.find_class("refusal"), bad
        (field,) = page.xpath("//input[@aria-invalid='true']")
        assert (field.name, field.value) == (name, bad[:40].replace("\0", "?"))
    assert not Trade.objects.exists()
    assert not Order.objects.exists()


@pytest.mark.parametrize("is_closed", [False, True])
def test_no_hidden_value_breaks_the_ticket(agent, owner, owner_client, is_closed):
    buy(owner, agent, 1)
    if is_closed:
        close_market(reason="<b>Bold</b>")
    form = fields(owner_client)
    odd = [{"seen_price": price} for price in (0, 1, MAX_PRICE // 2, MAX_PRICE, "x")]
    odd += [{"unit": "limit_price"}, {"key": "\0"}, {"key": "a\nb"}, {"side": "forfeit"}]
    for number, typed in enumerate(odd):
        for side in ("buy", "sell"):
            data = form | {"key": f"{side}{number}", "side": side, "shares": "100000000"} | typed
            response = owner_client.post("/words/agent/trade/", data, headers=HTMX)
            assert response.status_code == 200
            assert "<b>" not in response.text


@pytest.mark.parametrize(
    ("typed", "credits"),
    [(typed, 1200.5) for typed in ("1200.5", "1,200.50", "1 200,50", "1.200,50", " 1'200.5 ", "1200,5")]
    + [("1,200", 1200), ("1.200.000", 1_200_000), (".5", 0.5)],
)
def test_an_amount_can_be_typed_in_any_usual_way(typed, credits):
    form = QuoteForm({"unit": "credits", "shares": typed})
    assert form.is_valid()
    assert form.wish().credits == credits * CREDIT


@given(st.integers(PRICE_UNIT, 900 * PRICE_UNIT), st.integers(1, 10**5 * CREDIT), st.integers(1, 10**5))
def test_an_amount_comes_to_the_tightest_number_of_shares(price, money, held):
    shares = pricing.shares_to_raise(price, money, held)
    assert pricing.quote_sell(price, shares - 1).total < money
    assert shares == held or pricing.quote_sell(price, shares).total >= money
    shares = pricing.shares_at_limit(False, money, price)
    totals = [pricing.quote_at_limit(False, shares - fewer, price).total for fewer in (1, 0)]
    assert totals[0] < money <= totals[1]


def test_a_visitor_keeps_their_options_through_signing_up(agent, client):
    response = client.get("/words/agent/start/", {"shares": "500", "unit": "credits", "limit": "9"})
    assert "unit%3Dcredits%26shares%3D500%26limit%3D9" in response.url


def test_the_portfolio_shows_orders_with_their_fate_and_cancels_them(agent, owner, owner_client, other):
    waits = order(owner, "buy", 3, 150)
    order(owner, "buy", 2, 250)
    listing(TUESDAY)
    shown = text(owner_client.get("/portfolio/"))
    assert "Buy 3 shares of agent at 150.00 or less" in shown
    assert "Lapses after 19 more listings. Not filled at the last opening: The average price" in shown
    assert "Bought at 200.04, for 402.08 with the fee" in shown

    address, stranger = f"/orders/{waits.id}/cancel/", Client()
    stranger.force_login(other)
    assert stranger.post(address).status_code == 404
    assert owner_client.post(f"/orders/{'9' * 40}/cancel/").status_code == 404
    owner_client.get(address)
    assert fresh(waits).state == "open"
    assert "Cancelled your order to buy 3 shares" in text(owner_client.post(address, follow=True))
    assert "filled already" in text(owner_client.post(f"/orders/{waits.id + 1}/cancel/", headers=HTMX))


def test_the_list_of_orders_takes_three_queries_however_long(agent, owner, django_assert_num_queries):
    for word in ("agent", "torus"):
        order(owner, "buy", 1, 5, word=word)
        order(owner, "buy", 1, 500, word=word)
    listing(TUESDAY)
    with django_assert_num_queries(3):
        shown = render_to_string("market/_orders.html", {"user": owner})
    assert (shown.count("Lapses after"), shown.count("Bought at")) == (2, 2)
