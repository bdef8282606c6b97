"""Listings that come late or in part, and must not settle short or be passed by."""

from datetime import timedelta

import pytest
from django.utils import timezone

from market.hours import why_closed
from market.models import Settlement
from market.opening import settle_and_open
from market.settlements.settling import latest_settlement
from papers.arxiv import days
from papers.arxiv.days import store_fetched
from papers.arxiv.progress import follower
from papers.arxiv.voiding import CannotVoid, void_listing
from papers.listing_states import void_listings
from peerrev.operations import tasks
from tests.support import builders, factories
from tests.support.arxiv_following import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, days_of_papers, fetch, state
from tests.support.arxiv_stand_in import CATEGORIES


@pytest.fixture
def short_history(monkeypatch):
    monkeypatch.setattr(days, "HISTORY", 2)
    void_listings(days=[MONDAY - timedelta(days=number) for number in range(4, 35)])


@pytest.fixture
def trading(live, short_history, owner):
    """After a trade, what has settled stays so."""
    settle_and_open()
    factories.buy(owner, "agent", 1)
    return live


@pytest.fixture
def supposed_holiday(trading, clock):
    clock.set(TUESDAY)
    fetch()
    assert (state(TUESDAY), closed_as()) == ("absent", None)
    return trading


def closed_as():
    closure = why_closed(latest_settlement())
    return closure.code if closure else None


def settled():
    return dict(Settlement.objects.filter(day__gt=MONDAY).values_list("day", "new_papers"))


def announce_in_each_category(arxiv, day):
    for category in CATEGORIES:
        arxiv.announce(day, category)


@pytest.mark.parametrize("harvest", [503, builders.oai_error("noRecordsMatch")], ids=["down", "behind"])
def test_a_late_announcement_settles_from_the_feeds_alone(supposed_holiday, clock, harvest):
    announce_in_each_category(supposed_holiday, TUESDAY)
    supposed_holiday.fail("/oai", harvest)
    clock.set(TUESDAY, 6)
    fetch()
    assert (settled(), closed_as()) == ({TUESDAY: 5}, None)


@pytest.mark.parametrize("failing", [CATEGORIES[0], CATEGORIES[-1]])
def test_part_of_a_late_announcement_closes_the_market_and_holds_up_the_next_day(
    supposed_holiday, clock, failing
):
    arxiv = supposed_holiday
    for day in (TUESDAY, WEDNESDAY):
        announce_in_each_category(arxiv, day)
    arxiv.fail("/oai", 404)
    arxiv.fail(f"/rss/{failing}", 404)
    clock.set(TUESDAY, 6)
    fetch()
    assert (state(TUESDAY), closed_as()) == ("incomplete", "overdue")
    arxiv.faults.pop()
    clock.set(WEDNESDAY)
    fetch()
    assert (state(WEDNESDAY), settled()) == ("complete", {})
    arxiv.faults.clear()
    fetch()
    assert (settled(), closed_as()) == ({TUESDAY: 5, WEDNESDAY: 5}, None)


def test_the_first_paper_of_a_late_announcement_closes_the_market_at_once(supposed_holiday):
    store_fetched([factories.record(day=TUESDAY)], day=TUESDAY)
    assert closed_as() == "settling"


def test_a_day_that_seems_to_have_no_listing_is_looked_at_every_hour(supposed_holiday):
    assert follower().next_round_at == timezone.now() + timedelta(hours=1)


def test_feeds_read_just_before_the_announcement_are_read_again(trading, clock):
    trading.fail(f"/rss/{CATEGORIES[3]}", lambda: announce_in_each_category(trading, TUESDAY), times=1)
    trading.fail("/oai", builders.oai_error("noRecordsMatch"))
    clock.set(TUESDAY)
    fetch()
    assert settled() == {TUESDAY: 5}
    assert len(trading.asked_for("/rss/")) == len(CATEGORIES) + 3


@pytest.mark.parametrize(
    ("feed", "run"),
    [(503, fetch), (503, tasks.follow_arxiv), (builders.rss([], day=TUESDAY), tasks.follow_arxiv)],
    ids=["down, by hand", "down", "empty"],
)
def test_without_feeds_the_latest_day_waits_for_two_harvests_to_agree(trading, clock, feed, run):
    trading.fail("/rss/", feed)
    for hour in (0, 1):
        trading.announce(TUESDAY)
        clock.set(TUESDAY, hour)
        run()
        assert (state(TUESDAY), settled()) == ("incomplete", {})
    trading.fail("/oai", 404, times=1)
    clock.set(TUESDAY, 2)
    run()
    assert settled() == {}
    clock.set(TUESDAY, 3)
    run()
    assert (settled(), closed_as()) == ({TUESDAY: 2}, None)


@pytest.mark.parametrize("feed", [404, builders.rss([], day=TUESDAY)], ids=["none", "empty"])
def test_one_fetch_by_hand_is_enough_when_all_comes_from_the_harvest(trading, clock, feed):
    trading.fail("/rss/", feed)
    trading.announce(TUESDAY)
    clock.set(TUESDAY)
    fetch()
    assert (settled(), closed_as()) == ({TUESDAY: 1}, None)


def test_a_scheduled_first_run_opens_the_market_from_one_harvest(arxiv):
    arxiv.announce_listings(MONDAY - timedelta(days=45), MONDAY, size=1)
    arxiv.fail("/rss/", 503)
    tasks.follow_arxiv()
    assert closed_as() is None


def test_a_day_that_a_harvest_skipped_is_asked_for_once_more(trading, clock):
    trading.announce_listings(TUESDAY, THURSDAY, size=1)
    everything = trading.events
    trading.events = [event for event in everything if event.day != TUESDAY]
    clock.set(THURSDAY)
    fetch()
    assert state(TUESDAY) == "absent"
    trading.events = everything
    fetch()
    assert days_of_papers(TUESDAY) == trading.listing_days(TUESDAY, THURSDAY)
    trading.requests.clear()
    fetch()
    assert trading.asked_for("/oai")[0].path.endswith(f"from={WEDNESDAY}")


def test_the_latest_listing_can_be_voided_only_after_fetching_it_has_failed(trading, clock):
    clock.set(TUESDAY, 0, 1)
    with pytest.raises(CannotVoid, match="has not failed"):
        void_listing(day=TUESDAY)
    trading.fail("/", 404)
    fetch()
    void_listing(day=TUESDAY)
    assert state(TUESDAY) == "void"


@pytest.mark.parametrize("has_traded", [False, True])
def test_a_file_dated_tomorrow_does_not_keep_a_site_open_once_it_is_live(
    arxiv, short_history, clock, owner, has_traded
):
    factories.publish(TUESDAY, ["An agent acts."])
    if has_traded:
        factories.buy(owner, "agent", 1)
    arxiv.announce_listings(MONDAY - timedelta(days=3), TUESDAY, size=1)
    fetch()
    assert closed_as() is None
    clock.set(MONDAY, 19, 45)
    settle_and_open()
    assert closed_as() == "overnight"
    clock.set(TUESDAY)
    fetch()
    assert closed_as() is None
