from datetime import date

import pytest

from market.books.audit import differences
from market.models import Settlement, Word
from market.opening import settle_and_open
from papers.arxiv import backfill
from papers.arxiv.progress import follower
from papers.arxiv.rounds import run_round_if_due
from papers.arxiv.status import listings_behind
from papers.models import Listing
from tests.support.arxiv_following import MONDAY, TUESDAY, days_of_papers, fetch, state
from tests.support.factories import buy, user

SEPTEMBER, HOLIDAY = date(2024, 9, 2), date(2025, 2, 4)


@pytest.fixture
def young(arxiv, clock, settings):
    """A site that has opened with the latest listings of the many that arXiv has, and has traded."""
    settings.HISTORY_LISTINGS = 35
    arxiv.announce_listings(SEPTEMBER, MONDAY, without=[HOLIDAY], size=1)
    fetch()
    clock.set(MONDAY, 9)
    buy(user("pioneer"), "agent", 1)
    arxiv.requests.clear()
    return arxiv


def backfill_fully():
    while backfill.fetch_an_earlier_week():
        settle_and_open()
        assert listings_behind() == 0


def complete_days():
    return list(Listing.objects.filter(state="complete").order_by("day").values_list("day", flat=True))


def test_earlier_listings_come_on_their_own_days_and_leave_the_market_alone(young):
    young.revise(date(2025, 3, 3), young.new_on(date(2025, 1, 30))[0])
    before = list(Word.objects.values_list("price")), Settlement.objects.count()
    backfill_fully()
    assert len(complete_days()) == 35 and state(HOLIDAY) == "absent"
    assert days_of_papers() == young.listing_days(complete_days()[0], MONDAY)
    assert (list(Word.objects.values_list("price")), Settlement.objects.count()) == before
    buy(user("latecomer"), "agent", 1)
    assert not list(differences()) and not young.asked_for("/rss/")


def test_a_larger_setting_reaches_beyond_the_days_that_a_round_catches_up_on(young, settings, clock):
    backfill_fully()
    settings.HISTORY_LISTINGS = 75
    old = young.new_on(date(2024, 12, 5))[0]
    young.touch(date(2025, 3, 10), old, comments="Accepted.")
    backfill_fully()
    young.announce_listings(TUESDAY, TUESDAY)
    clock.set(TUESDAY)
    fetch()
    assert len(complete_days()) == 76 and not Listing.objects.filter(state="void").exists()
    assert days_of_papers() == young.listing_days(complete_days()[0], TUESDAY)


def test_a_failure_is_kept_from_readers_and_the_week_is_tried_again_later(young, clock):
    assert backfill.fetch_an_earlier_week()
    young.fail("/oai", 500, times=4)
    assert not backfill.fetch_an_earlier_week()
    assert not follower().problem and not follower().activity
    asked = len(young.requests)
    assert not backfill.fetch_an_earlier_week() and len(young.requests) == asked
    clock.set(MONDAY, 11)
    assert backfill.fetch_an_earlier_week()
    assert young.requests[-1].path == young.requests[asked - 1].path


def test_a_403_stops_it_and_the_nights_round_for_a_day(young, clock):
    young.fail("/oai", 403, times=1)
    backfill.fetch_an_earlier_week()
    clock.set(MONDAY, 11)
    assert not backfill.fetch_an_earlier_week()
    clock.set(TUESDAY, 1)
    assert "403" in run_round_if_due().problem and len(young.requests) == 1
    clock.set(TUESDAY, 10)
    assert not run_round_if_due().problem and backfill.fetch_an_earlier_week()


def test_it_stands_aside_for_the_nights_round(young, clock):
    clock.set(MONDAY, 23, 55)
    assert not backfill.fetch_an_earlier_week() and not young.requests


def test_it_stops_when_arxiv_has_no_more(live, clock):
    clock.set(MONDAY, 9)
    backfill_fully()
    assert len(complete_days()) == 2 and 0 < len(live.requests) < 25
