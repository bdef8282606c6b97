import pytest
from scipy.stats import binom

from market.calls import records
from market.calls.calling import withdraw_call
from market.calls.records import Record, records_of
from market.models import Player
from market.players.privacy import set_public
from tests.support import factories
from tests.support.calls import call, next_listings
from tests.support.market_pages import main, table


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        (4, 0, "That is too few calls to tell skill from luck."),
        (10, 10, "That is no better than tossing a coin."),
        (3, 2, "That could be luck: a tossed coin does as well half the time."),
        (14, 6, "That could be luck: a tossed coin does as well 1 time in 17."),
        (15, 5, "That probably beats chance: a tossed coin does as well 1 time in 48."),
        (16, 4, "That beats chance: a tossed coin does as well 1 time in 170."),
        (2000, 0, "That beats chance: a tossed coin does as well less than 1 time in 1,000,000."),
    ],
)
def test_a_record_claims_no_more_than_its_odds_allow(right, wrong, verdict):
    record = Record(right, wrong)
    assert record.verdict == verdict
    assert record.chance == pytest.approx(binom.sf(right - 1, right + wrong, 0.5))


def test_only_right_and_wrong_calls_count_and_from_the_day_asked(
    history, owner, other, django_assert_num_queries
):
    call(owner)
    withdraw_call(user=owner, call_id=call(owner, "dark matter").pk)
    next_listings(1)
    call(owner, "KV cache", "under")
    call(other)
    withdraw_call(user=other, call_id=other.player.calls.get().pk)
    last = next_listings(10)[-1]
    call(owner, "dark matter")
    with django_assert_num_queries(1):
        assert records_of([owner.pk, other.pk]) == {owner.pk: Record(1, 1), other.pk: Record()}
    assert records_of([owner.pk], since=last) == {owner.pk: Record(0, 1)}


def test_the_ranking_needs_enough_calls_and_leaves_out_private_and_excluded_players(
    history, client, monkeypatch
):
    monkeypatch.setattr(records, "fewest_to_rank", lambda: 2)
    sides = {"half": ["over", "under"], "few": ["over"]} | dict.fromkeys(
        ["ann", "bob", "shy", "out"], ["over"] * 2
    )
    users = {handle: factories.user(handle) for handle in sides}
    for handle, user in users.items():
        for phrase, side in zip(["world model", "KV cache"], sides[handle], strict=False):
            call(user, phrase, side)
    Player.objects.filter(user=users["out"]).update(is_excluded=True)
    assert "Nobody has two decided calls yet" in main(client.get("/calls/ranking/"))
    next_listings(10)
    assert "shy" in main(client.get("/calls/ranking/"))
    set_public(user=users["shy"], public=False)
    assert table(client.get("/calls/ranking/")) == [
        ["1", "ann", "2 of 2", "1 time in 4"],
        ["1", "bob", "2 of 2", "1 time in 4"],
        ["3", "half", "1 of 2", "most of the time"],
    ]
    first = client.get("/api/v1/rankings/callers/?limit=2").json()
    assert client.get(first["next"]).json() == {
        "results": [{"rank": 3, "player": "half", "sample": False, "right": 1, "wrong": 1, "chance": 0.75}],
        "next": None,
    }
    client.force_login(users["few"])
    assert "So far one has." in main(client.get("/calls/ranking/"))
