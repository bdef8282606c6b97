from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from market.constants import GRANT
from market.models import Holding
from market.players.earnings import gain_of, royalties_of
from market.players.portfolios import portfolio_of
from peerrev.core.refusals import Refusal
from peerrev.operations.auditing import audit_findings
from tests.support.factories import MONDAY, buy, publish, sell

WORDS = ["agent", "torus"]
trades = st.tuples(
    st.sampled_from([buy, sell]), st.integers(0, 1), st.sampled_from(WORDS), st.integers(1, 45)
)
listings = st.lists(
    st.sampled_from(["An agent.", "A torus.", "Agents on tori.", "No."]), min_size=1, max_size=6
)


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def attempt(step, players):
    order, who, word, shares = step
    if order is sell:  # else most sales would be refused
        held = Holding.objects.filter(player=players[who].pk, word__slug=word).first()
        shares = min(shares, held.shares) if held else shares
    with suppress(Refusal):
        order(players[who], word, shares)


@settings(max_examples=40)
@given(st.lists(trades, min_size=3, max_size=14))
def test_no_sequence_of_trades_alone_gains_anyone_money(agent, owner, other, steps):
    with undone_afterwards():
        for step in steps:
            attempt(step, [owner, other])
            assert max(portfolio_of(owner).worth, portfolio_of(other).worth) <= GRANT


@settings(max_examples=25)
@given(st.lists(st.one_of(trades, trades, listings), min_size=4, max_size=14))
def test_after_any_mix_of_trades_and_settlements_the_books_agree(agent, owner, other, steps):
    with undone_afterwards():
        for number, step in enumerate(steps, 1):
            if isinstance(step, list):
                publish(MONDAY + timedelta(days=number), step)
            else:
                attempt(step, [owner, other])
        assert audit_findings() == []
        for player in (owner, other):
            paid = gain_of(player, portfolio_of(player)).royalties
            assert sum(royalty.amount for royalty in royalties_of(player)) == paid
