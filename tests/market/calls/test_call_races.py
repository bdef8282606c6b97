"""These run on SQLite, and on PostgreSQL when TEST_DATABASE_URL names a server."""

from functools import partial

import pytest

from market.books.ledger import ensure_player
from market.calls.calling import withdraw_call
from market.constants import CREDIT, GRANT
from market.models import Call, CalledPhrase, PhraseCount, Settlement
from market.opening import close_market, settle_and_open
from market.players.portfolios import cash_of
from market.settlements import settling
from peerrev.moderation.actions import calls as moderating
from peerrev.personal_data.deletion import delete_account
from tests.support.calls import GREEK, add_history, call, next_listings, open_calls_market
from tests.support.factories import buy, user
from tests.support.live_market import assert_clean_books, fresh, mark
from tests.support.racing import after, race

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _books_stay_clean(committing_db, owner, other):
    open_calls_market()
    for player in (owner, other):
        ensure_player(user=player)
    yield
    assert_clean_books()


def withdraw(made):
    return withdraw_call(user=made.player.user, call_id=made.id)


def at_its_tenth_listing(made):
    next_listings(9)
    next_listings(1, settle=False)
    return made


def test_tabs_that_send_at_once_make_one_call_and_withdraw_it_once(owner, other):
    made = race(*[partial(call, owner, key="k")] * 3, *[partial(call, other)] * 3)
    assert made[0] == made[1] == made[2] and made[3:].count("already_called") == 2
    assert (Call.objects.count(), CalledPhrase.objects.count()) == (2, 1)
    race(*[partial(withdraw, made[0])] * 3)
    assert cash_of(owner) == GRANT


def test_calls_at_once_do_not_pass_the_limit(owner):
    next_listings(1, {"cs.LG": [" ".join(GREEK)] * 30})
    for word in GREEK[:8]:
        call(owner, word)
    assert race(*(partial(call, owner, word) for word in GREEK[8:])).count("too_many_calls") == 2


@pytest.mark.parametrize("is_withdrawing", [False, True])
def test_nothing_gets_past_a_close_that_it_waited_for(owner, is_withdrawing):
    job = partial(withdraw, call(owner)) if is_withdrawing else partial(call, owner)
    assert after(partial(close_market, reason="Repairs."), job) == "market_closed"


def test_neither_a_call_nor_a_withdrawal_acts_on_the_time_before_a_settlement(owner, other):
    made = call(owner)
    assert after(partial(next_listings, 1), partial(withdraw, made)) == "not_withdrawable"
    assert after(partial(next_listings, 1), partial(call, other)) == "line_changed"


def test_a_phrase_first_called_while_its_listing_is_being_counted_is_not_missed(owner, other, monkeypatch):
    """The call saw an open market, and commits after the settler has looked for phrases."""
    call(owner)
    latest, lock = settling.latest_settlement(), settling.lock_all_words
    [day] = next_listings(1, settle=False)

    def call_and_then_lock():
        if not other.player.calls.exists():
            mark(day, "partial")
            assert call(other, "dark matter").made_after == latest
            mark(day, "complete")
        return lock()

    monkeypatch.setattr(settling, "lock_all_words", call_and_then_lock)
    settle_and_open()
    assert sorted(PhraseCount.objects.values_list("phrase__text", "papers")) == [
        ("dark matter", 2),
        ("world model", 2),
    ]


def test_a_replay_that_waited_for_the_first_call_takes_nothing_back(owner):
    settled = list(Settlement.objects.values())
    add_history(settle=False)
    assert after(partial(call, owner), settle_and_open) == []
    assert list(Settlement.objects.values()) == settled


def test_settlers_at_once_pay_once(owner):
    at_its_tenth_listing(call(owner))
    race(*[settle_and_open] * 3)
    assert cash_of(owner) == GRANT + 90 * CREDIT


def test_an_account_being_deleted_neither_calls_nor_is_paid(owner, other):
    assert after(partial(delete_account, user=other), partial(call, other)) == "account_barred"
    made = at_its_tenth_listing(call(owner))
    after(partial(delete_account, user=owner), settle_and_open)
    assert (fresh(made).state, cash_of(owner)) == ("void", 0)


def test_a_deletion_takes_the_call_and_the_winnings_that_it_waited_for(owner, other):
    after(partial(call, other), partial(delete_account, user=other))
    made = at_its_tenth_listing(call(owner))
    after(settle_and_open, partial(delete_account, user=owner))
    assert (fresh(made).state, Call.objects.open().count(), cash_of(owner), cash_of(other)) == (
        "won",
        0,
        0,
        0,
    )


def test_a_moderator_neither_voids_a_decided_call_nor_lets_one_past_a_block(owner, other, moderator):
    made = at_its_tenth_listing(call(owner))
    decision = {"moderator": moderator, "calledphrase": made.phrase, "reason": "Rigged."}
    assert after(settle_and_open, partial(moderating.void, **decision)) == "nothing_to_change"
    assert after(partial(moderating.block, **decision), partial(call, other)) == "phrase_blocked"


def test_everything_at_once_never_deadlocks(owner, other, moderator):
    crowd = [user(f"player{number}") for number in range(4)]
    made = [call(player, "kv cache") for player in crowd]
    decision = {"moderator": moderator, "calledphrase": made[0].phrase, "reason": "Rigged."}
    race(
        *(partial(call, player) for player in crowd),
        *(partial(buy, player, "agent", 1) for player in crowd[:2]),
        partial(withdraw, made[0]),
        partial(delete_account, user=crowd[1]),
        partial(moderating.void, **decision),
        partial(next_listings, 2),
    )
    assert not any(fresh(each).is_open for each in made)
    assert cash_of(crowd[1]) == 0
