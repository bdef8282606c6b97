"""What is new, cross-listed, replaced or withdrawn, and the ways in which other readers have got it wrong."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from market.settlements.settling import latest_settlement
from papers import schedule
from papers.models import Listing, Paper
from papers.records import Kind
from tests.support import builders
from tests.support.arxiv_following import (
    FRIDAY,
    LAST_FRIDAY,
    MONDAY,
    NEXT_MONDAY,
    THURSDAY,
    TUESDAY,
    WEDNESDAY,
    days_of_papers,
    fetch,
    places,
    state,
)
from tests.support.arxiv_stand_in import CATEGORIES, in_time_for


@pytest.fixture(params=["feeds", "harvest"])
def tuesday(request, live, clock):
    """Fetches Tuesday's listing: on the day from the feeds alone, or a day late from the harvest."""

    def fetch_tuesday():
        live.announce(TUESDAY, "quant-ph")
        live.announce(WEDNESDAY, "quant-ph")
        if request.param == "feeds":
            live.fail("/oai", 404)
        clock.set(TUESDAY if request.param == "feeds" else WEDNESDAY)
        fetch()
        assert state(TUESDAY) == "complete"

    return fetch_tuesday


def test_a_same_day_cross_list_is_new_once_and_shown_once(live, tuesday, client):
    paper = live.announce(TUESDAY, "stat.ML", "cs.LG")
    tuesday()
    assert places(paper) == {(TUESDAY, "stat.ML", Kind.NEW), (TUESDAY, "cs.LG", Kind.CROSS_LIST)}
    assert client.get("/papers/cs.LG+stat.ML/").text.count(f'data-paper="{paper}"') == 1


def test_a_late_cross_list_is_listed_on_its_day_and_is_not_new_again(live, tuesday):
    paper = live.new_on(LAST_FRIDAY)[0]
    before = places(paper)
    added = min(set(CATEGORIES) - set(live.latest[paper].categories))
    live.cross_list(TUESDAY, paper, added)
    tuesday()
    assert places(paper) - before == {(TUESDAY, added, Kind.CROSS_LIST)}
    assert days_of_papers()[paper] == LAST_FRIDAY


def test_a_second_version_is_a_replacement_and_never_new(live, tuesday):
    known, unknown = live.new_on(LAST_FRIDAY)[0], live.announce(date(2021, 5, 4), "cs.DC")
    for paper in (known, unknown):
        live.revise(TUESDAY, paper, title="Corrected")
    tuesday()
    assert places(unknown) == {(TUESDAY, "cs.DC", Kind.REPLACEMENT)}
    assert {kind for day, _, kind in places(known) if day == TUESDAY} == {Kind.REPLACEMENT}
    assert days_of_papers().get(unknown) is None
    assert days_of_papers()[known] == LAST_FRIDAY
    assert Paper.objects.get(arxiv_id=known).title == "Corrected"


def test_a_paper_held_in_moderation_is_filed_on_the_day_it_appeared(live, tuesday):
    held = live.announce(TUESDAY, submitted=(in_time_for(date(2025, 1, 7)),))
    tuesday()
    assert days_of_papers()[held] == TUESDAY


def test_an_author_list_is_split_into_names(live, tuesday):
    paper = live.announce(TUESDAY, authors=(r"Zo\"e Example (Lab A, Town B)", "Bo Sample"))
    tuesday()
    assert Paper.objects.get(arxiv_id=paper).authors == ["Zoë Example", "Bo Sample"]


def test_old_ids_keep_their_archives(live, tuesday):
    ids = ["cs/9808001", "cmp-lg/9808001", "solv-int/9901001"]
    for each in ids:
        live.revise(TUESDAY, live.announce(date(1998, 8, 4), id=each, title=each))
    tuesday()
    assert [Paper.objects.get(arxiv_id=each).title for each in ids] == ids


def test_a_paper_that_is_revised_during_downtime_is_still_new_on_its_own_day(live, clock):
    live.announce_listings(TUESDAY, THURSDAY)
    paper = live.new_on(TUESDAY)[0]
    live.revise(WEDNESDAY, paper)
    clock.set(THURSDAY)
    fetch()
    assert days_of_papers()[paper] == TUESDAY
    assert {day for day, _, kind in places(paper) if kind is Kind.REPLACEMENT} == {WEDNESDAY}


def test_a_quiet_change_brings_its_details_and_joins_no_listing(live, clock):
    paper = live.new_on(LAST_FRIDAY)[0]
    live.revise(TUESDAY, paper)
    live.announce_listings(TUESDAY, THURSDAY)
    clock.set(TUESDAY)
    fetch()
    before = places(paper)
    live.touch(WEDNESDAY, paper, comments="9 pages", journal_ref="J. Invented 1")
    clock.set(THURSDAY)
    fetch()
    assert places(paper) == before
    stored = Paper.objects.get(arxiv_id=paper)
    assert (stored.comments, stored.journal_ref, len(stored.versions)) == ("9 pages", "J. Invented 1", 2)


def test_a_withdrawn_paper_says_so_until_a_new_version_comes(live, clock, client):
    paper = live.new_on(MONDAY)[0]
    live.revise(TUESDAY, paper, withdraw=True)
    live.announce_listings(TUESDAY, WEDNESDAY)
    clock.set(TUESDAY)
    fetch()
    for page in (f"/paper/{paper}/", f"/papers/{MONDAY}/", "/papers/?show=replacements"):
        assert "withdrawn" in client.get(page).text.lower()
    live.revise(WEDNESDAY, paper)
    clock.set(WEDNESDAY)
    fetch()
    assert not Paper.objects.get(arxiv_id=paper).is_withdrawn


def test_the_top_of_a_days_ids_stays_on_its_day_when_it_is_changed_before_the_harvest(live, clock):
    live.announce_listings(TUESDAY, WEDNESDAY)
    live.fail("/oai", 404, times=1)
    clock.set(TUESDAY)
    fetch()
    live.touch(WEDNESDAY, live.new_on(TUESDAY)[-1], comments="Late.")
    clock.set(WEDNESDAY)
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, WEDNESDAY)


def test_papers_that_the_feeds_left_out_come_with_the_harvest_before_the_listing_settles(live, clock):
    live.announce(TUESDAY, "cs.DC")
    live.announce(TUESDAY, "cs.XY")  # a category that is too new to have been asked for
    clock.set(TUESDAY)
    fetch()
    assert latest_settlement().new_papers == 2


def test_an_item_without_its_optional_parts_is_stored(live, clock):
    paper = live.announce(TUESDAY)
    clock.set(TUESDAY)
    lines = live.feed("cs.DC").splitlines()
    live.fail("/rss/cs.DC", b"\n".join(line for line in lines if not line.startswith((b"<link", b"<dc:"))))
    live.fail("/oai", 404)
    fetch()
    assert days_of_papers(TUESDAY) == {paper: TUESDAY}


def test_a_stale_feed_is_not_taken_for_today_and_is_read_again(live, clock):
    live.revise(TUESDAY, live.announce(date(2021, 5, 4), "math.AG"))  # a feed with no new paper
    live.announce(TUESDAY, "cs.DC")
    live.announce(WEDNESDAY, "cs.DC")
    live.announce(WEDNESDAY, "cs.LG")
    clock.set(TUESDAY)
    fetch()
    clock.set(WEDNESDAY)
    live.fail("/oai", 404)
    for category in ("cs.DC", "math.AG"):
        live.fail(f"/rss/{category}", live.feed(category, of=TUESDAY), times=1)
    assert fetch().incomplete == [WEDNESDAY]
    assert latest_settlement().day == TUESDAY
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, WEDNESDAY)
    assert places("2105.00001") == {(TUESDAY, "math.AG", Kind.REPLACEMENT)}
    assert latest_settlement().day == WEDNESDAY


def test_a_stale_feed_of_a_missed_day_is_taken_back_once_the_harvest_shows_it_up(live, clock):
    missed = live.announce(TUESDAY, "cs.DC")
    live.announce(WEDNESDAY, "cs.DC")
    live.announce(WEDNESDAY, "cs.LG")
    clock.set(WEDNESDAY)
    live.fail("/rss/cs.DC", live.feed("cs.DC", of=TUESDAY))
    live.fail("/oai", 404, times=1)
    assert fetch().incomplete == [TUESDAY]
    fetch()
    assert latest_settlement().new_papers == 2
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, WEDNESDAY)
    assert places(missed) == {(TUESDAY, "cs.DC", Kind.NEW)}


def test_feeds_that_still_carry_yesterdays_date_are_filed_under_it(live, clock):
    live.announce_listings(TUESDAY, WEDNESDAY)
    live.fail("/oai", 404)
    clock.set(WEDNESDAY)
    live.fail("/rss/", lambda: live.feed(live.requests[-1].path[5:], of=TUESDAY, dated=TUESDAY))
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, TUESDAY)
    assert (state(TUESDAY), state(WEDNESDAY)) == ("complete", "incomplete")


@pytest.mark.parametrize("flaw", ["cut at 2,000 items", "a bad item"])
def test_a_feed_that_may_lack_papers_is_shown_but_does_not_complete_its_day(live, clock, flaw):
    paper = live.latest[live.announce(TUESDAY)]
    rest = [paper] * 1999 if "cut" in flaw else [replace(paper, id="nonsense")]
    live.fail("/rss/cs.DC", builders.rss([paper, *rest], day=TUESDAY))
    live.fail("/oai", 404)
    clock.set(TUESDAY)
    fetch()
    assert days_of_papers(TUESDAY) == {paper.id: TUESDAY}
    assert state(TUESDAY) == "incomplete"


def test_an_evening_fetch_does_not_take_tomorrows_first_papers_for_its_listing(live, clock):
    live.announce(TUESDAY)
    clock.set(MONDAY, 23)
    fetch()
    assert state(TUESDAY) is None
    live.announce(TUESDAY)
    clock.set(TUESDAY)
    fetch()
    assert latest_settlement().new_papers == 2


def test_empty_feeds_mean_a_holiday_only_once_a_harvest_agrees(live, clock):
    live.fail("/oai", 404, times=1)
    clock.set(TUESDAY)
    fetch()
    assert state(TUESDAY) == "incomplete"
    fetch()
    assert state(TUESDAY) == "absent"


def test_an_announcement_that_was_only_late_still_settles(live, clock):
    clock.set(TUESDAY)
    fetch()
    live.announce_listings(TUESDAY, TUESDAY)
    clock.set(TUESDAY, 7)
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, TUESDAY)
    assert latest_settlement().day == TUESDAY


def test_a_harvest_that_runs_late_is_not_taken_for_days_without_listings(live, clock):
    live.announce_listings(TUESDAY, NEXT_MONDAY, size=1)
    live.fail("/oai", builders.oai_error("noRecordsMatch"), times=1)
    clock.set(NEXT_MONDAY)
    assert fetch().incomplete == [TUESDAY, WEDNESDAY, THURSDAY, FRIDAY]
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, NEXT_MONDAY)


def test_after_months_of_downtime_the_last_90_days_are_fetched_and_the_rest_are_void(live, clock):
    back = date(2025, 7, 14)
    horizon = back - timedelta(days=90)
    live.announce_listings(TUESDAY, back, size=1)
    clock.set(back)
    fetch()
    assert days_of_papers(TUESDAY) == live.listing_days(horizon, back)
    states = dict(Listing.objects.filter(day__gt=MONDAY).values_list("day", "state"))
    assert states == {
        day: "void" if day < horizon else "complete" for day in schedule.weekdays(TUESDAY, back)
    }
