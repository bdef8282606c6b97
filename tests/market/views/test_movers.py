import lxml.html

from market.models import Word
from tests.support.factories import TUESDAY, buy, publish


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
