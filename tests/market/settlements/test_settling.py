import itertools
from datetime import timedelta

import pytest
from django.db import transaction

from market.amounts import as_price
from market.constants import CREDIT
from market.models import Mention, Settlement, Transfer, Usage, Word, Worth
from market.opening import settle_and_open
from market.players.portfolios import portfolio_of
from market.settlements import settling as settling
from market.words.vocabulary import create_word, find_word
from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from papers.models import Paper
from papers.records import DaySource, Kind
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, buy, publish, record


def price(word="agent"):
    return as_price(find_word(word).price)


def royalties():
    return list(Transfer.objects.filter(kind="royalty").order_by("id").values_list("amount", flat=True))


def test_a_paper_counts_once_for_a_word_and_only_by_its_abstract(db):
    create_word(name="agent", other_forms=["agents"])
    store_records(
        [
            record(abstract="Agents meet an agent.", categories=["cs.DC", "cs.LG"]),
            record(title="Agent"),
            record(abstract="An agent.", kind=Kind.REPLACEMENT),
            record(abstract="An agent.", kind=Kind.CROSS_LIST, cross_listed_in=("cs.LG",)),
            record(abstract="An agent.", day_source=DaySource.ESTIMATE),
        ]
    )
    complete_listings(days=[MONDAY])
    [settled] = settle_and_open()
    assert (settled.new_papers, Mention.objects.count(), price()) == (2, 1, 500)


def test_one_transfer_pays_for_all_of_a_players_words(agent, owner):
    buy(owner, agent, 10)
    buy(owner, "torus", 7)
    publish(TUESDAY, ["An agent on a torus.", "An agent."], of=20)
    assert royalties() == [26_666_666 + 9_333_333]
    assert abs(Worth.objects.get().worth - portfolio_of(owner).worth) <= 5


def test_settling_again_changes_nothing(agent, owner):
    buy(owner, agent, 10)
    publish(TUESDAY, ["An agent."], of=10)
    assert settle_and_open() == []
    assert royalties() == [20 * CREDIT]


def test_the_window_is_twenty_listings(db):
    create_word(name="agent")
    for number in range(22):
        publish(MONDAY + timedelta(days=number), [], of=number + 1, settle=False)
    assert settle_and_open()[-1].window_papers == sum(range(3, 23))


def test_before_the_first_trade_history_can_come_in_any_order(db):
    listings = [(MONDAY, 1, 3), (TUESDAY, 4, 7), (WEDNESDAY, 0, 5)]
    outcomes = set()
    for order in itertools.permutations(listings):
        with transaction.atomic():
            create_word(name="agent")
            for day, used_by, papers in order:
                publish(day, ["An agent."] * used_by, of=papers)
            outcomes.add((str(price()), Settlement.objects.count(), Mention.objects.count()))
            transaction.set_rollback(True)
    assert outcomes == {("333.333333333", 3, 5)}


def test_before_the_first_trade_a_late_paper_is_replayed(agent):
    publish(MONDAY, ["An agent."] * 2, of=10 - 4)
    assert price() == 250
    assert not Mention.objects.filter(is_late=True).exists()


def test_after_the_first_trade_late_papers_and_older_listings_only_reach_the_charts(agent, owner):
    buy(owner, agent, 10)
    publish(WEDNESDAY, ["An agent."], of=10)
    before = price(), royalties()
    publish(TUESDAY, ["An agent."] * 5)
    publish(WEDNESDAY, ["An agent."] * 2)
    assert (price(), royalties()) == before
    usage = dict(Usage.objects.filter(word=agent).values_list("tally", "used_by"))
    assert usage == {MONDAY: 2, TUESDAY: 5, WEDNESDAY: 3}
    assert Mention.objects.filter(word=agent, day=WEDNESDAY, is_late=False).count() == 1


def test_a_paper_listed_again_on_a_later_day_does_not_pay_again(agent, owner):
    buy(owner, agent, 10)
    [paid] = publish(TUESDAY, ["An agent."])
    store_records([record(paid.id.text, day=THURSDAY, abstract="An agent.")])
    publish(THURSDAY, [], of=3)
    assert len(royalties()) == 1


def test_edits_and_hiding_never_reopen_a_settlement(agent):
    paper = Paper.objects.get(abstract="An agent acts.")
    store_records([record(paper.arxiv_id, abstract="Gone.", version=2, day=TUESDAY, kind=Kind.REPLACEMENT)])
    set_hidden(paper=Paper.objects.get(abstract="Agents on tori."), hidden=True)
    assert settle_and_open() == []
    assert (price(), Mention.objects.filter(word=agent).count()) == (200, 2)


def test_a_frozen_word_settles(agent):
    Word.objects.update(state="frozen")
    publish(TUESDAY, [], of=10)
    assert price() == 100


def test_a_settlement_that_fails_leaves_nothing_behind(agent, owner, monkeypatch):
    buy(owner, agent, 10)
    before = price()
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(settling, "expire_pages", lambda *topics: 1 / 0)
        publish(TUESDAY, ["An agent."], of=10)
    assert (price(), royalties(), Settlement.objects.count()) == (before, [], 1)
    settle_and_open()
    assert royalties() == [20 * CREDIT]
