import pytest
from django.db import IntegrityError, transaction

from accounts import sanctions
from market.books.ledger import ensure_player, post
from market.calls.calling import withdraw_call
from market.constants import CREDIT, GRANT
from market.models import Call, CalledPhrase, PhraseCount, Settlement, Transfer
from market.opening import close_market, settle_and_open
from market.players.corrections import reverse_transfer
from market.players.portfolios import cash_of, portfolio_of
from market.players.privacy import find_profile
from market.players.rankings import Period, ranking_for
from market.players.worths import worth_history
from peerrev.core.refusals import Refusal
from tests.support.calls import GREEK, USUAL, add_history, call, next_listings
from tests.support.factories import MONDAY
from tests.support.live_market import assert_clean_books, fresh, go_live

pytestmark = pytest.mark.usefixtures("history")


def refused(action, *arguments, **options):
    before = Transfer.objects.exclude(kind="grant").count(), list(Call.objects.values())
    with pytest.raises(Refusal) as refusal:
        action(*arguments, **options)
    assert (Transfer.objects.exclude(kind="grant").count(), list(Call.objects.values())) == before
    return refusal.value.code


def withdraw(made):
    return withdraw_call(user=made.player.user, call_id=made.id)


def test_a_stake_is_paid_at_once_and_counts_toward_worth(owner):
    call(owner, credits=200)
    held = portfolio_of(owner)
    assert (held.cash, held.staked, held.worth) == (GRANT - 200 * CREDIT, 200 * CREDIT, GRANT)


def test_someone_who_has_only_called_is_ranked_and_has_a_profile_and_a_chart(owner):
    call(owner)
    next_listings(1)
    assert ranking_for(Period.ALL).standing_of(owner).worth == GRANT
    assert find_profile("owner") == owner.player
    assert [reading.line for reading in worth_history(owner)] == [10_000, 10_000]


def test_terms_out_of_bounds_are_refused(owner):
    wrong = [{"credits": credits} for credits in (9, 201, 0, -10, 10.5, True, "10")]
    wrong += [{"side": "buy"}, {"key": ""}, {"key": "k" * 256}, {"key": "a\nb"}]
    assert {refused(call, owner, **terms) for terms in wrong} == {"invalid"}
    assert refused(call, owner, "agent") == "phrase_too_rare"
    assert refused(call, owner, line=37999) == "line_changed"
    assert call(owner, credits=10, line=38000).is_open


def test_a_key_gives_its_first_call_whatever_has_happened_since(owner, other):
    first = call(owner, key="k", line=38000)
    next_listings(1)
    close_market(reason="Repairs.")
    assert call(owner, "World-Models", key="k", line=38000) == call(owner, key="k") == first
    for terms in ({"phrase": "kv cache"}, {"side": "under"}, {"credits": 99}, {"line": 1}):
        assert refused(call, owner, key="k", **terms) == "key_reused"
    assert refused(call, other, key="k") == "market_closed"
    assert cash_of(owner) == GRANT - 100 * CREDIT


def test_a_player_has_one_open_call_on_a_phrase_even_if_its_home_changes(owner, other):
    call(owner)
    assert refused(call, owner, "worldmodels", "under") == "already_called"
    next_listings(1, {"math.AG": ["A world model."] * 41})
    assert call(other).phrase.archive == "math"
    assert refused(call, owner) == "already_called"


def test_a_later_lexicon_that_changes_keys_mixes_no_phrases_up(owner, other):
    earlier = call(owner)
    CalledPhrase.objects.update(key="kv cache")  # as if that had been its key
    assert refused(call, owner) == "already_called"
    later = call(other, "kv cache")
    next_listings(1, {"cs.LG": ["A world model."]})
    assert [made.phrase.counts.get().papers for made in (earlier, later)] == [1, 0]


def test_a_player_has_ten_open_calls_at_most(owner):
    next_listings(1, {"cs.LG": [" ".join(GREEK)] * 30})
    made = [call(owner, word) for word in GREEK[:10]]
    assert refused(call, owner, GREEK[10]) == "too_many_calls"
    withdraw(made[0])
    assert call(owner, GREEK[10]).is_open


def test_nobody_stakes_what_they_lack(owner):
    post(ensure_player(user=owner), Transfer(kind="forfeit", amount=99 * CREDIT - GRANT))
    assert refused(call, owner, credits=100) == "not_enough_cash"
    assert call(owner, credits=99).is_open


def test_whoever_may_not_trade_may_neither_call_nor_withdraw(owner, moderator):
    made = call(owner)
    sanctions.suspend(moderator=moderator, user=owner, scope="trading", until=None, reason="Spares.")
    assert refused(call, fresh(owner), "kv cache") == refused(withdraw, fresh(made)) == "account_barred"


def test_calls_close_with_the_market_before_arxiv_shows_the_next_listing(owner, clock):
    go_live()
    settle_and_open()
    clock(MONDAY, "19:44:59")
    made = call(owner)
    clock(MONDAY, "19:45")
    assert refused(call, owner, "kv cache") == refused(withdraw, made) == "market_closed"


def test_a_call_is_withdrawn_once_by_its_maker_and_only_before_a_listing_counts(owner, other):
    made = call(owner)
    assert refused(withdraw_call, user=other, call_id=made.id) == "unknown_call"
    assert withdraw(made).state == withdraw(made).state == "withdrawn"
    assert cash_of(owner) == GRANT
    again = call(owner, side="under")
    next_listings(1, settle=False)
    assert refused(withdraw, again) == "market_closed"
    settle_and_open()
    assert refused(withdraw, again) == "not_withdrawable"
    assert_clean_books()


def test_the_first_call_ends_replays_as_the_first_trade_does(owner):
    withdraw(call(owner))
    settled = list(Settlement.objects.values())
    add_history()
    assert list(Settlement.objects.values()) == settled
    assert call(owner).is_open


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("KV-Cache", "KV-Cache"),
        ("💩 world 💩 <model> !!!", "world model"),
        ("(world_model)...", "world model"),
        ("C++", "C++"),
        ("GPT-4.5", "GPT-4.5"),
        ("Schrödinger’s cat", "Schrödinger’s cat"),
    ],
)
def test_symbols_that_find_no_paper_are_not_kept_for_others_to_see(owner, typed, shown):
    next_listings(1, USUAL | {"math.AG": ["C++ and GPT-4.5 on Schrödinger’s cat."] * 30})
    made = call(owner, typed)
    assert made.text == made.phrase.text == shown


def test_the_stake_of_an_open_call_cannot_be_reversed_but_winnings_can(owner):
    made = call(owner)
    assert refused(reverse_transfer, transfer=made.transfers.get()) == "not_reversible"
    next_listings(10)
    reverse_transfer(transfer=made.transfers.get(kind="winnings"))
    assert cash_of(owner) == GRANT - 100 * CREDIT
    assert_clean_books()


def test_the_database_keeps_terms_endings_and_counts_as_they_are(owner):
    ended = withdraw(call(owner))
    made = call(owner)
    next_listings(1)
    for change in (
        lambda: Call.objects.filter(id=made.id).update(line=1),
        lambda: Call.objects.filter(id=made.id).update(side="under"),
        lambda: Call.objects.filter(id=ended.id).update(state="won"),
        lambda: PhraseCount.objects.update(papers=0),
        lambda: PhraseCount.objects.all().delete(),
    ):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change()
