from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import IntegrityError, transaction

from market import refusals
from market.amounts import as_credits, as_price, to_price
from market.constants import CREDIT, GRANT
from market.models import Holding, Player, Trade, Transfer, Word
from market.players.portfolios import portfolio_of
from market.words.vocabulary import create_word, find_word
from peerrev.operations.auditing import audit_findings
from tests.support.factories import MONDAY, TUESDAY, buy, publish, sell


def test_the_worked_example_runs_through_the_real_books(owner):
    create_word(name="agent")
    publish(MONDAY, ["An agent."] * 1520, of=19_000)
    assert as_price(find_word("agent").price) == 80

    buy(owner, "agent", 50)
    assert as_credits(portfolio_of(owner).cash) == 10_000 - Decimal("4008.021398") - Decimal("20.040107")
    publish(MONDAY + timedelta(days=1), ["An agent."] * 120, of=1000)
    assert portfolio_of(owner).latest_royalty == 12 * CREDIT
    assert as_price(find_word("agent").price) == Decimal("82.305220884")

    sold = sell(owner, "agent", 50)
    assert (as_credits(sold.amount), as_credits(sold.fee)) == (Decimal("4106.816517"), Decimal("20.534083"))
    assert as_price(find_word("agent").price) == Decimal("81.967901572")
    assert as_credits(portfolio_of(owner).worth) == Decimal("10070.220929")
    assert audit_findings() == []


def test_the_grant_is_made_once(agent, owner):
    buy(owner, agent, 1)
    buy(owner, agent, 1)
    assert list(Transfer.objects.filter(kind="grant").values_list("amount", flat=True)) == [GRANT]


@pytest.mark.parametrize(
    ("order", "shares", "options", "refusal"),
    [
        (buy, 50, {}, refusals.NotEnoughCash),
        (buy, 2501, {}, refusals.OrderTooLarge),
        (buy, 0, {}, refusals.InvalidOrder),
        (buy, 10, {"limit_price": to_price(200)}, refusals.LimitPassed),
        (sell, 1, {}, refusals.NotEnoughShares),
    ],
)
def test_a_refused_order_changes_nothing(agent, owner, order, shares, options, refusal):
    with pytest.raises(refusal):
        order(owner, agent, shares, **options)
    assert (portfolio_of(owner).cash, find_word("agent").price) == (GRANT, agent.price)
    assert not Trade.objects.exists()


def test_a_limit_is_on_the_average_price_before_the_fee(agent, owner):
    buy(owner, agent, 10, limit_price=to_price("200.21"))
    with pytest.raises(refusals.LimitPassed):
        sell(owner, agent, 10, limit_price=to_price("200.21"))
    assert sell(owner, agent, 10, limit_price=to_price("200.20")).shares == 10


def test_below_one_credit_a_word_can_only_be_sold(agent, owner):
    buy(owner, agent, 1)
    Word.objects.update(price=to_price("0.99"))
    with pytest.raises(refusals.PriceTooLow):
        buy(owner, agent, 1)
    assert sell(owner, agent, 1).amount < CREDIT


def test_nothing_trades_before_the_first_settlement(owner):
    create_word(name="agent")
    with pytest.raises(refusals.MarketClosed):
        buy(owner, "agent", 1)


def test_a_repeated_key_gives_the_first_result_and_refuses_another_order(agent, owner, other):
    first = buy(owner, agent, 5, key="k")
    assert buy(owner, agent, 5, key="k") == first
    with pytest.raises(refusals.KeyReused):
        buy(owner, agent, 6, key="k")
    assert buy(other, agent, 6, key="k") != first
    assert Holding.objects.get(player=owner.pk).shares == 5


def test_a_push_by_someone_else_pays_only_after_the_next_settlement(agent, owner, other):
    bought = buy(owner, agent, 20)
    buy(other, agent, 45)
    assert sell(owner, agent, 10).amount == bought.amount // 2
    publish(TUESDAY, ["An agent."] * 3, of=10)
    assert sell(owner, agent, 10).amount > bought.amount // 2


def test_worth_cannot_be_lifted_by_buying(agent, owner):
    buy(owner, agent, 10)
    publish(TUESDAY, ["An agent."], of=5)
    before = portfolio_of(owner).worth
    buy(owner, agent, 35)
    assert portfolio_of(owner).worth < before


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Transfer.objects.update(amount=1),
        lambda: Transfer.objects.all()._raw_delete("default"),
        lambda: Trade.objects.update(shares=99),
        lambda: Player.objects.update(cash=-1),
        lambda: Holding.objects.update(shares=-1),
    ],
)
def test_the_database_itself_guards_the_books(agent, owner, tamper):
    buy(owner, agent, 1)
    with pytest.raises(IntegrityError), transaction.atomic():
        tamper()


def test_bad_amounts_get_a_clear_refusal_from_the_api(agent, owner_api):
    def post(**terms):
        body = {"word": "agent", "side": "buy", "shares": 1} | terms
        return owner_api.post("/api/v1/trades/", body, "application/json", headers={"Idempotency-Key": "k"})

    never = [0, -1, 10**30, "1e400", "ten", "NaN", "Infinity", "\0", True, [1], {"a": 1}]
    for field, values in [("shares", [*never, 1.5, "", None]), ("limit_price", [*never, "1e-400"])]:
        for value in values:
            response = post(**{field: value})
            assert (response.status_code, list(response.json()["fields"])) == (400, [field]), value
    assert post(shares=10**8).json()["code"] == "order_too_large"
    assert not Trade.objects.exists()
