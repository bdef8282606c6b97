from datetime import timedelta

import pytest

from market.amounts import to_price
from market.books import audit
from market.constants import CREDIT
from market.models import Tally, Transfer
from market.opening import settle_and_open
from market.proposals import new_words, usage
from market.proposals.deciding import approve_proposal, pending_proposals
from market.proposals.models import Backlog
from market.proposals.proposing import propose
from market.proposals.refusals import TooRare
from market.proposals.tasks import refresh_trends
from market.settlements.counting import count_listings
from market.words.history import papers_that_paid
from market.words.vocabulary import find_word
from papers.models import Paper
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, buy, publish


@pytest.fixture
def approve(market, owner, moderator):
    proposal = propose(user=owner, name="sheaf", other_forms=["sheaves"])
    return lambda: approve_proposal(proposal=proposal, moderator=moderator).word


def usage_by_day(word):
    return dict(word.usages.values_list("tally", "used_by"))


def settled_days(word):
    return list(word.prices.order_by("settlement__day").values_list("settlement__day", flat=True))


def test_a_new_word_has_a_past_that_pays_nothing_and_settles_from_the_next_listing(approve, owner):
    word = approve()
    assert (word.price, word.opening_price, word.opened_after) == (to_price(150), to_price(150), TUESDAY)
    assert (usage_by_day(word), papers_that_paid(word, limit=9)) == ({TUESDAY: 3}, [])
    buy(owner, word, 3)
    publish(WEDNESDAY, ["A sheaf."], of=10)
    assert settled_days(word) == [WEDNESDAY]
    assert [transfer.amount for transfer in Transfer.objects.filter(kind="royalty")] == [4 * CREDIT]
    assert list(audit.differences()) == []


def test_a_new_word_is_highlighted_in_old_papers_at_once(approve, market, client):
    address = Paper.objects.get(id=market[0].id.key).get_absolute_url()
    assert 'data-word="sheaf"' not in client.get(address).text
    approve()
    assert 'data-word="sheaf"' in client.get(address).text


@pytest.mark.parametrize(
    ("days_with_it", "price"),
    [({0}, 0), ({1, 2, 3}, 25), ({40, 41}, 25), ({41, 42, 43, 44, 45, 60}, 150)],
)
def test_a_word_opens_at_the_higher_of_its_usage_over_20_and_60_listings(days_with_it, price):
    days = [MONDAY + timedelta(days=number) for number in range(61)]
    tallies = [Tally(day=day, new_papers=2) for day in reversed(days)][: usage.LONG_WINDOW]
    valuation = usage.value_of({(days[number], number) for number in days_with_it}, tallies)
    assert valuation.opening_price == to_price(price)


def test_usage_older_than_the_long_window_reaches_the_chart_later(approve, monkeypatch):
    monkeypatch.setattr(usage, "LONG_WINDOW", 1)
    publish(WEDNESDAY, ["A sheaf."], of=10)
    word = approve()
    assert (word.price, usage_by_day(word)) == (to_price(100), {WEDNESDAY: 1})
    refresh_trends()
    assert usage_by_day(word) == {TUESDAY: 3, WEDNESDAY: 1}
    assert not word.mentions.filter(is_late=False).exists()
    assert not Backlog.objects.exists()


def test_a_word_that_has_become_too_rare_stays_pending(approve, monkeypatch):
    monkeypatch.setattr(usage, "LONG_WINDOW", 1)
    publish(WEDNESDAY, [], of=10)
    with pytest.raises(TooRare):
        approve()
    assert pending_proposals().count() == 1


def test_a_replay_before_the_first_trade_keeps_the_opening_price(approve):
    word = approve()
    publish(MONDAY - timedelta(days=3), ["An old sheaf."], of=10)
    assert (find_word("sheaf").price, settled_days(word)) == (to_price(150), [])
    publish(WEDNESDAY, [], of=10)
    publish(TUESDAY, ["A late sheaf."], of=10)
    assert (find_word("sheaf").price, settled_days(word)) == (to_price(120), [WEDNESDAY])
    assert usage_by_day(word) == {MONDAY - timedelta(days=3): 1, TUESDAY: 4}
    assert not word.mentions.filter(is_late=False).exists()


def test_a_listing_that_was_counted_before_the_approval_settles_with_the_word(approve):
    publish(WEDNESDAY, ["A sheaf.", "An agent."], of=10, settle=False)
    count_listings()
    word = approve()
    settle_and_open()
    assert [price.used_by for price in word.prices.all()] == [1]
    assert usage_by_day(find_word("agent"))[WEDNESDAY] == 1


def test_a_settlement_during_the_count_is_part_of_the_opening_price(approve, monkeypatch):
    count_past, waiting = new_words.count_past, [WEDNESDAY, THURSDAY]

    def count_and_be_overtaken(forms):
        count = count_past(forms)
        if waiting:
            publish(waiting.pop(0), ["A sheaf."], of=10)
        return count

    monkeypatch.setattr(new_words, "count_past", count_and_be_overtaken)
    word = approve()
    assert (word.price, word.opened_after) == (to_price(125), THURSDAY)
