import lxml.html
from django.db import connection
from django.test.utils import CaptureQueriesContext

from market.models import Word
from market.words.vocabulary import create_word
from papers import taxonomy
from papers.reading.watches import watch_subjects
from tests.support.factories import MONDAY, TUESDAY, buy, publish


def strip(client):
    page = lxml.html.fromstring(client.get("/papers/").text)
    return [" ".join(item.text_content().split()) for item in page.xpath("//nav[@class='movers']//li")]


def test_there_is_no_strip_until_prices_have_moved(client, agent):
    assert strip(client) == []


def test_the_strip_takes_risers_and_fallers_in_turn_and_leaves_out_the_unmoved(client, agent):
    publish(TUESDAY, ["An agent."] * 4 + ["A black hole."], of=10)
    assert strip(client) == ["agent 300.00 ▲ 50.0%", "torus 50.00 ▼ 50.0%"]


def test_a_trade_does_not_change_the_strip(owner, owner_client, agent):
    publish(TUESDAY, ["An agent."] * 4, of=10)
    buy(owner, agent, 30)
    assert strip(owner_client)[0] == "agent 300.00 ▲ 50.0%"


def test_a_delisted_word_is_no_mover(client, agent):
    publish(TUESDAY, ["An agent."] * 4 + ["A black hole."], of=10)
    Word.objects.filter(slug="torus").update(state=Word.State.DELISTED)
    assert strip(client) == ["agent 300.00 ▲ 50.0%"]


def test_the_strip_prefers_her_holdings_and_her_subjects_words(owner, owner_client, client):
    names = [f"{letter}ase" for letter in "abcdefgh"]
    for name in [*names, "quark", "knot"]:
        create_word(name=name)
    publish(MONDAY, [" ".join(names), *["A knot."] * 3], settle=False)
    publish(MONDAY, ["A quark."] * 3, of=6, categories=["hep-ph"])
    publish(TUESDAY, [" ".join(names[:4])] * 4 + ["A knot."] * 2, settle=False)
    publish(TUESDAY, ["A quark."] * 4, categories=["hep-ph"])
    for_all = strip(client)
    assert len(for_all) == 6 and not any("knot" in item or "quark" in item for item in for_all)
    assert strip(owner_client) == for_all
    watch_subjects(user=owner, subjects=[taxonomy.subject("hep-ph")])
    buy(owner, "knot", 1)
    assert strip(owner_client) == ["knot 250.00 ▼ 16.7%", "quark 350.00 ▲ 16.7%", *for_all[:4]]
    assert strip(client) == for_all


def test_a_warm_listing_reads_holdings_and_watches_once(owner, owner_client, agent):
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."] * 4, of=10)
    strip(owner_client)
    with CaptureQueriesContext(connection) as made:
        assert strip(owner_client)
    for table in ("market_holding", "reading_watch"):
        assert sum(table in query["sql"] for query in made) == 1
