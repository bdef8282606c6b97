import pytest

from market import pricing, refusals
from market.books import audit, ledger
from market.constants import GRANT
from market.models import Holding, Player, Trade, Transfer
from market.opening import close_market
from market.players.corrections import forfeit_player, reverse_transfer
from market.players.earnings import gain_of
from market.players.portfolios import cash_of, portfolio_of
from market.trades.delisting import delist_word, freeze_word, preview_delisting, unfreeze_word
from market.words.vocabulary import current_matcher, find_word
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, sell, user
from tests.support.live_market import assert_clean_books, fresh, listing, order


def test_a_frozen_word_settles_and_pays_but_does_not_trade(agent, owner):
    buy(owner, agent, 10)
    freeze_word(word=agent)
    for trade in (buy, sell):
        with pytest.raises(refusals.WordNotTrading, match="frozen"):
            trade(owner, agent, 1)
    with pytest.raises(refusals.NothingToChange):
        freeze_word(word=agent)
    listing(TUESDAY, agents=6)
    assert portfolio_of(owner).latest_royalty == 120 * 10**6
    unfreeze_word(word=agent)
    assert sell(owner, agent, 10).price_before > 400 * 10**9
    assert_clean_books()


def test_delisting_shares_out_one_sale_of_everything_without_a_fee(agent, owner, other):
    cost = buy(owner, agent, 10).amount + buy(other, agent, 30).amount
    waiting, elsewhere = order(owner, "buy", 1, 100), order(owner, "buy", 1, 50, word="torus")
    before = [cash_of(other), cash_of(owner)]
    preview = preview_delisting(word=agent)
    assert Holding.objects.count() == 2

    done = delist_word(word=agent)
    assert done == preview
    assert (done.shares, done.orders) == (40, 1)
    assert 0 <= cost - done.total < 5  # millionths, lost to rounding
    large, small = (payout.amount for payout in done.payouts)
    assert large // 3 == small
    assert [cash_of(other), cash_of(owner)] == [before[0] + large, before[1] + small]
    assert (fresh(waiting).reason, fresh(elsewhere).state) == ("The word was delisted.", "open")
    assert not Holding.objects.exists()
    assert_clean_books()


def test_a_delisted_word_is_gone_for_good(agent, owner):
    buy(owner, agent, 10)
    freeze_word(word=agent)
    delist_word(word=agent)
    listing(TUESDAY)
    assert portfolio_of(owner).latest_royalty == 0
    assert not current_matcher().words_in("An agent.")
    for change in (delist_word, freeze_word, unfreeze_word):
        with pytest.raises(refusals.NothingToChange):
            change(word=agent)
    with pytest.raises(refusals.WordNotTrading):
        order(owner, "buy", 1, 300)
    assert_clean_books()


def test_a_word_that_nobody_holds_is_delisted_for_nothing(agent):
    assert delist_word(word=agent).total == 0
    assert fresh(agent).state == "delisted"


def test_delisting_needs_an_open_market(live, clock):
    word = find_word("black hole")
    clock(MONDAY, "20:00")
    with pytest.raises(refusals.MarketClosed):
        delist_word(word=word)
    assert preview_delisting(word=word).total == pricing.quote_sell(word.price, 1).amount
    assert fresh(word).state == "trading"


def test_a_reversal_moves_credits_only_and_once(agent, owner):
    done = buy(owner, agent, 10)
    listing(TUESDAY)
    for kind in ("fee", "royalty"):
        transfer = Transfer.objects.get(kind=kind)
        assert reverse_transfer(transfer=transfer).amount == -transfer.amount
        with pytest.raises(refusals.NotReversible, match="already"):
            reverse_transfer(transfer=transfer)
    portfolio = portfolio_of(owner)
    assert (portfolio.cash, portfolio.positions[0].shares) == (GRANT - done.amount, 10)
    assert gain_of(owner, portfolio).corrections == done.fee - 40 * 10**6
    assert_clean_books()


def test_a_reversal_never_overdraws(agent, owner):
    buy(owner, agent, 1)
    with pytest.raises(refusals.NotEnoughCash, match=r"takes 10,000\.00"):
        reverse_transfer(transfer=Transfer.objects.get(kind="grant"))
    assert_clean_books()


@pytest.mark.parametrize("mirrors", [True, False])
def test_the_audit_names_a_reversal_that_invents_credits(agent, owner, mirrors):
    buy(owner, agent, 1)
    fee = Transfer.objects.get(kind="fee") if mirrors else None
    ledger.post(Player.objects.get(), Transfer(kind="reversal", amount=GRANT, reverses=fee))
    (difference,) = audit.differences()
    assert "mirrors no transfer" in difference


@pytest.mark.parametrize("stop", [None, "close", "freeze"])
def test_spare_accounts_that_buy_and_leave_move_no_price(agent, owner, stop):
    buy(owner, agent, 10)
    before = fresh(agent).price
    spares = [user(f"spare{number}") for number in range(3)]
    for spare in spares:
        buy(spare, agent, 45)
    assert fresh(agent).price > before * 1.027
    if stop == "close":
        close_market(reason="A test")
    if stop == "freeze":
        freeze_word(word=agent)
    for spare in spares:
        forfeit_player(user=spare)
    assert fresh(agent).price == pytest.approx(before, abs=3)  # billionths, from rounding
    assert Trade.objects.latest("id").price_after == fresh(agent).price
    assert_clean_books()


def test_a_standing_order_meets_the_price_that_a_forfeit_left_only_at_the_opening(agent, owner, other):
    buy(owner, agent, 45)
    waiting = order(other, "buy", 1, "200.1")
    forfeit_player(user=owner)
    assert fresh(waiting).state == "open"
    listing(TUESDAY)
    assert fresh(waiting).trade.price_before == pytest.approx(200 * 10**9, abs=1)


def test_the_audit_accepts_an_older_forfeit_that_moved_no_price(agent, owner):
    bought = buy(owner, agent, 10)
    unmoved = {"price_before": bought.price_after, "price_after": bought.price_after, "amount": 0, "fee": 0}
    given_up = {"player_id": owner.pk, "word": agent, "side": "forfeit", "shares": 10}
    Trade.objects.create(settlement=bought.settlement, **given_up, **unmoved)
    Holding.objects.all().delete()
    forfeit_player(user=owner)
    assert fresh(agent).price == bought.price_after
    listing(TUESDAY)
    assert_clean_books()


def test_a_forfeit_takes_everything_once(agent, owner, other):
    for player, word in [(owner, agent), (owner, "torus"), (other, agent)]:
        buy(player, word, 10)
    listing(TUESDAY)
    placed, price = order(owner, "buy", 1, 300), fresh(agent).price
    for _ in range(2):
        forfeit_player(user=owner)
    assert fresh(agent).price == pricing.quote_sell(price, 10).price_after
    assert Holding.objects.get().player_id == other.pk
    assert (fresh(placed).state, Player.objects.get(pk=owner.pk).is_public) == ("cancelled", False)
    listing(WEDNESDAY)
    assert portfolio_of(owner).worth == 0
    with pytest.raises(refusals.NotReversible):
        reverse_transfer(transfer=Transfer.objects.get(kind="forfeit"))
    assert_clean_books()


def test_someone_who_never_played_has_nothing_to_forfeit(owner):
    forfeit_player(user=owner)
    assert not Player.objects.exists()
