"""The ledger under any mix of calls, trades and listings, against a plain model of the rules."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from market.books.voiding import void_calls
from market.calls.calling import withdraw_call
from market.constants import GRANT
from market.models import Call, Transfer, Worth
from market.players.corrections import forfeit_player
from market.players.portfolios import cash_of, portfolio_of
from market.settlements.settling import latest_settlement
from peerrev.core.refusals import Refusal
from peerrev.operations.auditing import audit_findings
from tests.support.calls import call, next_listings
from tests.support.factories import buy

PHRASES = ["world model", "kv cache"]
RUN = 3  # listings, as in the sample edition, so that a short story decides some calls
who, phrases = st.integers(0, 1), st.sampled_from(PHRASES)
calls = st.tuples(st.just("call"), who, phrases, st.sampled_from(["over", "under"]), st.integers(10, 200))
listings = st.tuples(
    st.just("listing"), st.lists(st.sampled_from([*PHRASES, "agent"]), min_size=1, max_size=4)
)
others = st.tuples(st.sampled_from(["withdraw", "buy", "void", "forfeit"]), who, phrases)
rounds = st.lists(
    st.tuples(st.lists(st.one_of(calls, calls, others), max_size=3), listings), min_size=4, max_size=6
)


def play(players, action, who, phrase, *terms):
    player, on_phrase = players[who], Call.objects.filter(text=phrase)
    with suppress(Refusal), transaction.atomic():
        if action == "call":
            return call(player, phrase, *terms)
        if action == "withdraw" and (made := on_phrase.filter(player=player.pk).last()):
            withdraw_call(user=player, call_id=made.id)
        elif action == "buy":
            buy(player, "agent", 1)
        elif action == "void":
            void_calls(on_phrase, reason="Rigged.")
        elif action == "forfeit":
            forfeit_player(user=player)
    return None


def expected_gain(made, published):
    """From the abstracts themselves."""
    if made.state in ("withdrawn", "void"):
        return 0
    if len(published) < RUN:
        return -made.stake
    abstracts = [abstract for listing in published[:RUN] for abstract in listing]
    past = Fraction(1000 * abstracts.count(made.text), len(abstracts)) - Fraction(made.line, 100)
    is_right = past > 0 if made.side == "over" else past < 0
    return made.stake * 9 // 10 if is_right else -made.stake if past else 0


def test_calls_pay_what_the_rules_say_and_the_books_agree(history, owner, other, monkeypatch):
    monkeypatch.setattr("django.conf.settings.SAMPLE", True)
    states = Counter()

    @settings(max_examples=12)
    @given(rounds)
    def check(story):
        with transaction.atomic():
            published, made_at = [], {}
            for steps, (_, abstracts) in story:
                for step in steps:
                    if made := play([owner, other], *step):
                        made_at[made.id] = len(published)
                next_listings(1, {"cs.LG": abstracts})
                published.append(abstracts)
            assert audit_findings() == []
            for made in Call.objects.all():
                gain = sum(transfer.amount for transfer in made.transfers.all())
                assert gain == expected_gain(made, published[made_at[made.id] :])
                states[made.state] += 1
            for recorded in Worth.objects.filter(settlement=latest_settlement()):
                assert abs(recorded.worth - portfolio_of(recorded.player.user).worth) <= 2  # of rounding
            for player in (owner, other):
                moved = Transfer.objects.filter(player=player.pk).exclude(kind="grant")
                assert cash_of(player) == GRANT + sum(transfer.amount for transfer in moved)
            transaction.set_rollback(True)

    check()
    assert states["won"] and states["lost"]
