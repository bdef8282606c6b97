import math

import pytest
from lxml import html

from market.constants import CREDIT
from peerrev.moderation.paired_trades.crowd import chance_of_at_least
from peerrev.moderation.paired_trades.dealings import sizeable_dealings
from tests.support.factories import TUESDAY, buy, publish, sell
from tests.support.trading_simulation import Simulation


@pytest.mark.slow
def test_a_planted_ring_is_found_and_nobody_else(desk):
    Simulation(1, spares=3).play(days=12)
    page = html.fromstring(desk.get("/admin/paired-trades/").text)
    assert page.xpath("//*[@id='rings']//h3/a/text()") == ["main0"]
    assert sorted(page.xpath("//*[@id='rings']//tbody//a/text()")) == ["spare0", "spare1", "spare2"]
    # Followers bought before the same sellers just as often, so counting alone would have accused them.
    assert any("follower" in name for name in page.xpath("//*[@id='doubtful']//tbody//a/text()"))


def test_small_orders_add_up_and_undoing_a_buy_is_no_sale(agent, owner, other):
    buy(owner, agent, 20)
    publish(TUESDAY, ["An agent."] * 2, of=10)
    for _ in range(10):
        buy(other, agent, 1)
    sell(owner, agent, 20)
    sell(other, agent, 10)
    (_, push), (sale,) = sizeable_dealings()
    assert (push.player, push.amount // CREDIT // 100, push.is_sold_back) == (other.pk, 20, True)
    assert sale.player == owner.pk and push.moment < sale.moment


@pytest.mark.parametrize("count", range(7))
def test_equal_chances_give_the_binomial_tail(count):
    tail = sum(math.comb(5, k) * 0.2**k * 0.8 ** (5 - k) for k in range(count, 6))
    assert chance_of_at_least(count, [0.2] * 5) == pytest.approx(tail)
