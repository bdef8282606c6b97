from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from market.calls import tickets
from market.calls.calling import withdraw_call
from market.constants import CREDIT
from market.models import Call, Player
from market.opening import close_market
from tests.support.calls import call, next_listings
from tests.support.market_pages import form_fields, main, texts

TICKET = "/calls/new/?q=world+model"
FORM = "//form[@class='call-ticket']"


def alert(response):
    return texts(response, "//*[@id='refusal']")[0]


def way_back(response):
    return parse_qs(urlsplit(response.url).query)["next"][0]


def test_it_says_what_must_happen_and_one_press_makes_the_call_once(history, owner_client):
    page = owner_client.get(TICKET)
    assert "more than 380.00 in 1,000 cs papers, about 20 papers, use it in the next 10 listings" in main(
        page
    )
    # The chart's axis ends at 600, and its places run down from the top.
    assert html.fromstring(page.text).find_class("level")[0].get("d") == "M0 36.7H100"
    pressed = form_fields(page, FORM) | {"side": "under"}
    first, again = owner_client.post(TICKET, pressed), owner_client.post(TICKET, pressed)
    made = Call.objects.get()
    assert (made.side, made.stake, made.line) == ("under", 50 * CREDIT, 38000)
    assert first.url == again.url
    assert "You staked 50 credits that fewer than 380.00 in 1,000" in main(owner_client.get(first.url))


def test_stakes_are_read_as_typed_and_a_bad_one_is_kept_with_its_reason(history, owner, owner_client):
    for typed in ["9", "201", "12.5", "1,000", "", "ten", "1e2", "5\x000"]:
        fields = form_fields(owner_client.get(TICKET), FORM) | {"side": "over", "stake": typed}
        page = owner_client.post(TICKET, fields)
        assert alert(page) == "A stake is 10 to 200 whole credits."
        assert "\x00" in typed or form_fields(page, FORM)["stake"] == typed
    assert (
        alert(owner_client.post(TICKET, form_fields(owner_client.get(TICKET), FORM)))
        == "Press Over or Under."
    )
    for typed in [" 100 ", "100.00", "100,0", "100 Credits"]:
        fields = form_fields(owner_client.get(TICKET), FORM) | {"side": "over", "stake": typed}
        owner_client.post(TICKET, fields)
        made = Call.objects.open().get()
        assert made.stake == 100 * CREDIT
        withdraw_call(user=owner, call_id=made.pk)


def test_a_moved_line_stakes_nothing_and_is_offered_with_the_same_stake(history, owner_client):
    old = form_fields(owner_client.get(TICKET), FORM) | {"side": "over", "stake": "75"}
    next_listings(1, {"cs.LG": ["A world model."] * 5})
    page = owner_client.post(TICKET, old)
    assert "The line has moved" in alert(page)
    assert not Call.objects.exists()
    new = form_fields(page, FORM)
    owner_client.post(TICKET, new | {"side": "over"})
    assert Call.objects.values_list("line", "stake").get() == (int(new["line"]), 75 * CREDIT)
    assert new["line"] != old["line"]


def test_another_tab_or_the_back_button_makes_no_second_call(history, owner, owner_client):
    one, two = (form_fields(owner_client.get(TICKET), FORM) for _ in range(2))
    owner_client.post(TICKET, one | {"side": "over"})
    for fields in (one, two):
        page = owner_client.post(TICKET, fields | {"side": "under"})
        assert "You have an open call on it: over 380.00, for 50" in main(page)
        assert "nothing" in alert(page).lower()
    withdraw_call(user=owner, call_id=Call.objects.get().pk)
    assert "used already" in alert(owner_client.post(TICKET, one | {"side": "over"}))
    assert Call.objects.get().state == "withdrawn"


def test_it_opens_on_what_she_can_afford_or_says_why_she_cannot_call(
    history, owner, owner_client, monkeypatch
):
    call(owner, "dark matter")
    Player.objects.update(cash=int(23.7 * CREDIT))
    assert form_fields(owner_client.get(TICKET), FORM)["stake"] == "23"
    Player.objects.update(cash=9 * CREDIT)
    assert "The smallest stake is 10 and you have 9.00" in main(owner_client.get(TICKET))
    monkeypatch.setattr(tickets, "MOST_OPEN_CALLS", 1)
    page = owner_client.get(TICKET)
    assert "which is the most" in main(page)
    assert texts(page, FORM) == []


def test_a_market_that_closed_meanwhile_gives_its_reason(history, owner_client):
    fields = form_fields(owner_client.get(TICKET), FORM) | {"side": "over"}
    close_market(reason="Spring cleaning.")
    page = owner_client.post(TICKET, fields)
    assert (alert(page), main(page).count("Spring cleaning."), texts(page, FORM)) == (
        "Nothing was staked.",
        1,
        [],
    )


def test_a_visitor_or_an_ended_session_comes_back_to_the_ticket_as_it_was(history, client, owner_client):
    typed = {"stake": "80", "side": "under"}
    to_sign_up = client.get("/calls/start/", form_fields(client.get(TICKET), FORM) | typed)
    to_sign_in = client.post(TICKET, typed)
    assert to_sign_up.url.startswith("/accounts/signup/")
    assert to_sign_in.url.startswith("/accounts/login/")
    assert way_back(to_sign_up) == way_back(to_sign_in)
    page = owner_client.get(way_back(to_sign_up))
    assert form_fields(page, FORM)["stake"] == "80"
    assert "Nothing is staked yet. Press Under" in main(page)
    assert not Call.objects.exists()


def test_a_rare_phrase_says_how_far_it_falls_short_and_offers_others(history, client):
    page = client.get("/calls/new/?q=Agents")
    assert "It has 20 in cs, which is 10 short" in main(page)
    assert "dark matter" in texts(page, "//*[@class='call-offers']//strong")


@pytest.mark.parametrize(
    ("typed", "reason"), [("a, b", "one phrase at a time"), ("<img> alpha beta gamma delta", "has 5 words")]
)
def test_what_is_no_phrase_is_kept_with_the_reason(client, db, typed, reason):
    page = html.fromstring(client.get("/calls/new/", {"q": typed}).text)
    assert reason in page.get_element_by_id("refusal").text
    assert page.get_element_by_id("id_q").value == typed


def test_a_chart_a_search_and_a_words_ticket_lead_straight_to_it(history, client):
    chart = client.get("/phrases/?q=world model,agent")
    for page in (chart, client.get("/search/?q=world model")):
        assert html.fromstring(page.text).xpath("//a[starts-with(., 'Call it')]/@href") == [TICKET]
    assert "“agent” is too rare to call" in main(chart)
    assert 'href="/calls/new/?q=agent"' in client.get("/words/agent/ticket/").text
    assert "csrftoken" not in chart.cookies
