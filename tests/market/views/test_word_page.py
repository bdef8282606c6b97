from datetime import timedelta

from market.models import Word
from market.opening import settle_and_open
from papers.imports.storing import store_records
from papers.models import Paper
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, publish, record, sell
from tests.support.market_pages import main, table, texts

PRICES = "//*[@aria-label='The price at each listing']/table"
USAGE = "//*[@aria-label='Usage at each listing']/table"


def test_the_charts_have_their_values_as_text(client, owner, agent):
    publish(TUESDAY, ["An agent."] * 4, of=10)
    buy(owner, agent, 10)
    response = client.get("/words/agent/")
    assert table(response, PRICES) == [["Now", "300.90"], ["4 Mar", "300.00"], ["3 Mar", "200.00"]]
    assert table(response, USAGE) == [["4 Mar", "400.00", "300.00"], ["3 Mar", "200.00", "200.00"]]


def test_one_price_makes_no_chart(client, agent):
    response = client.get("/words/agent/")
    assert (table(response, PRICES), len(table(response, USAGE))) == ([], 1)


def test_a_range_limits_both_charts(client, agent):
    for later in range(1, 23):
        publish(MONDAY + timedelta(days=later), ["An agent."])
    month, everything = client.get("/words/agent/?range=month"), client.get("/words/agent/?range=all")
    assert [len(table(month, PRICES)), len(table(month, USAGE))] == [21, 21]
    assert [len(table(everything, PRICES)), len(table(everything, USAGE))] == [23, 23]


def test_another_form_leads_to_the_word_with_the_same_choices(client, agent):
    assert client.get("/words/Tori/?range=all").url == "/words/torus/?range=all"


def test_recent_trades_are_newest_first(client, owner, agent):
    buy(owner, agent, 10)
    sell(owner, agent, 1)
    assert texts(client.get("/words/agent/"), "//ul[@class='trades']/li/span") == [
        "owner sold 1 share at 200.20",
        "owner bought 10 shares at 200.20",
    ]


def test_neither_a_hidden_nor_a_late_paper_is_shown_as_paying(client, owner, agent):
    buy(owner, agent, 1)
    hidden, shown = publish(TUESDAY, ["A hidden agent.", "A shown agent."])
    Paper.objects.filter(id=hidden.id.key).update(is_hidden=True)
    store_records([record(day=TUESDAY, abstract="A late agent.")])
    settle_and_open()
    abstracts = texts(client.get("/words/agent/"), "//*[@class='abstract']")
    assert abstracts == [shown.abstract, "Agents on tori.", "An agent acts."]


def test_a_frozen_word_says_so_once(client, agent):
    Word.objects.update(state=Word.State.FROZEN)
    assert main(client.get("/words/agent/")).count("frozen") == 1


def test_a_delisted_word_keeps_its_history_and_has_no_ticket(client, agent):
    Word.objects.filter(slug="agent").update(state=Word.State.DELISTED)
    publish(WEDNESDAY, ["An agent."], of=10)
    response = client.get("/words/agent/")
    assert "has been delisted" in main(response)
    assert table(response, USAGE) == [["3 Mar", "200.00", "200.00"]]
    assert texts(response, "//main//form") == []
