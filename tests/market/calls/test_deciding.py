import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from market.calls.progress import counted_keys, progress_of
from market.constants import CREDIT, GRANT
from market.models import PhraseCount, Worth
from market.opening import settle_and_open
from market.players.portfolios import cash_of
from papers.imports.storing import store_records
from papers.models import Paper
from papers.search.phrase_counts import papers_using
from papers.search.phrases import read_phrase
from tests.support.calls import call, next_listings, publish_listings
from tests.support.factories import MONDAY, record, user
from tests.support.live_market import assert_clean_books, fresh, mark, weekdays_after


def test_the_tenth_listing_pays_the_side_that_was_right(history, owner, other):
    over, under = call(owner), call(other, "World-Models", "under", 50)
    assert (over.line, over.phrase) == (38000, under.phrase)
    days = next_listings(9)
    ahead, behind = progress_of([fresh(over), fresh(under)])
    assert (ahead.papers, ahead.of, ahead.listings_left, ahead.is_ahead, behind.is_ahead) == (
        18,
        45,
        1,
        True,
        False,
    )
    assert {day: len(keys) for day, keys in counted_keys(over).items()} == dict.fromkeys(days, 2)
    assert set(Worth.objects.values_list("worth", flat=True)) == {GRANT}

    next_listings(1)
    assert (fresh(over).state, fresh(under).state) == ("won", "lost")
    assert (cash_of(owner), cash_of(other)) == (GRANT + 90 * CREDIT, GRANT - 50 * CREDIT)
    assert fresh(over).ended_in.worths.get(player=owner.pk).worth == GRANT + 90 * CREDIT
    assert_clean_books()


def test_exactly_on_the_line_returns_both_stakes(history, owner, other):
    calls = [call(owner), call(other, side="under")]
    next_listings(9)
    next_listings(1, {"cs.LG": ["A world model.", *["No."] * 4]})  # 19 of 50
    assert [fresh(made).state for made in calls] == ["tied", "tied"]
    assert cash_of(owner) == cash_of(other) == GRANT
    assert_clean_books()


def test_each_call_has_its_own_ten_listings_and_one_player_can_win_several(history, owner, other):
    early = [call(owner), call(owner, "dark matter", credits=10)]
    next_listings(1)
    late = call(other, side="under")
    next_listings(9)
    next_listings(2, {"cs.LG": ["No."] * 50})
    first, _, second = progress_of(map(fresh, [*early, late]))
    assert (first.call.state, first.listings, first.papers, first.of) == ("won", 10, 20, 50)
    assert (second.call.state, second.listings, second.papers, second.of) == ("won", 10, 18, 95)
    assert cash_of(owner) == GRANT + 99 * CREDIT
    assert PhraseCount.objects.count() == 11 + 10  # none without an open call
    assert_clean_books()


def test_a_call_whose_archive_has_no_papers_is_void(history, owner):
    made = call(owner, "dark matter", "under")
    next_listings(10, {"cs.LG": ["Dark matter."]})
    assert (fresh(made).state, cash_of(owner)) == ("void", GRANT)
    assert "no new papers" in fresh(made).reason
    assert_clean_books()


def test_a_void_listing_is_not_one_of_the_ten(history, owner):
    made = call(owner)
    skipped, *days = weekdays_after(MONDAY, 11)
    store_records([record(day=skipped, abstract="A world model.")])
    mark(skipped, "void")
    publish_listings(days)
    assert (list(counted_keys(fresh(made))), fresh(made).state) == (days, "won")


def test_hidden_papers_count_and_late_ones_do_not(history, owner):
    made = call(owner)
    [day] = next_listings(1, settle=False)
    Paper.objects.filter(day=day).update(is_hidden=True)
    settle_and_open()
    publish_listings([day])
    assert progress_of([made])[0].points == [(day, 2, 5)]


def test_a_paper_that_waits_to_be_indexed_again_counts_as_it_will_be_found(history, owner):
    made = call(owner)
    [day] = next_listings(1, settle=False)
    Paper.objects.filter(day=day).update(typesetter_version=0, search_text="world model")
    settle_and_open()
    assert progress_of([made])[0].points == [(day, 2, 5)]


def test_the_papers_counted_are_those_that_the_search_finds(history, owner):
    made = call(owner)
    abstracts = ["WORLD-MODELS.", "A worldmodel.", "A model world.", "A world of models.", "Wörld model."]
    [day] = next_listings(1, {"cs.AI": abstracts}, settle=False)
    store_records([record(day=day, title="A world model")])
    settle_and_open()
    found = papers_using(read_phrase("world model")).filter(day=day).order_by("id")
    assert counted_keys(made) == {day: [paper.id for paper in found]}
    assert len(found) == 3


def test_a_settlement_that_fails_counts_and_pays_nothing_until_it_is_done_again(history, owner, monkeypatch):
    made = call(owner)
    next_listings(9)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("market.settlements.settling.pay_and_value_players", lambda settlement: 1 / 0)
        next_listings(1)
    assert (fresh(made).state, PhraseCount.objects.count(), made.transfers.count()) == ("open", 9, 1)
    settle_and_open()
    settle_and_open()
    assert cash_of(owner) == GRANT + 90 * CREDIT


def test_queries_grow_with_neither_calls_nor_phrases(history, owner, django_assert_num_queries):
    def queries_to_decide():
        next_listings(9)
        next_listings(1, settle=False)
        with CaptureQueriesContext(connection) as queries:
            settle_and_open()
        return len(queries)

    call(owner)
    few = queries_to_decide()
    calls = [call(user(f"p{n}"), phrase) for n, phrase in enumerate(["kv cache", "dark matter", "world"])]
    assert queries_to_decide() == few
    with django_assert_num_queries(1):
        assert [progress.listings for progress in progress_of(calls)] == [10] * 3
