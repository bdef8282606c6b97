"""What readers and moderators are told, and voiding."""

from datetime import date

import pytest
from django.db import connections
from django.test import Client

from market.hours import why_closed
from market.opening import settle_and_open
from market.settlements.settling import latest_settlement
from papers.arxiv import days, status
from papers.arxiv.progress import follower, show
from papers.arxiv.rounds import note_restart
from papers.arxiv.voiding import CannotVoid, void_listing
from tests.support import factories
from tests.support.arxiv_following import FRIDAY, MONDAY, SATURDAY, THURSDAY, TUESDAY, WEDNESDAY, fetch, state


def page():
    return Client().get("/papers/").text


def test_readers_see_when_the_site_was_last_updated(live):
    assert "Last updated" in page()
    assert "17 Mar 2025, 00:1" in page()
    assert "No listing today" not in page()


@pytest.mark.parametrize("day", [TUESDAY, SATURDAY])
def test_readers_are_told_of_a_day_without_a_listing(live, clock, day):
    clock.set(day)
    page()  # a copy that must not be served again
    fetch()
    assert "No listing today" in page()


def test_an_incomplete_listing_is_marked_until_it_is_whole(live, clock):
    live.announce(TUESDAY, "cs.DC")
    live.fail("/rss/cs.LG", 404, times=1)
    live.fail("/oai", 404)
    clock.set(TUESDAY)
    fetch()
    assert "Incomplete: more papers may come" in page()
    assert "arXiv cannot be reached, so this site is 1 listing behind" in page()
    fetch()
    assert "Incomplete" not in page()
    assert "cannot be reached" not in page()


def test_the_empty_page_says_that_arxiv_is_out_of_reach_and_what_else_to_do(arxiv):
    assert "cannot be reached" not in page()
    arxiv.fail("/", 503)
    fetch()
    for text in ("arXiv cannot be reached", "HTTP 503", "serve --sample", "import_papers FILE"):
        assert text in page()


def test_a_first_run_shows_its_progress(committing_db, arxiv):
    seen = []

    def look():
        seen.append(page())
        connections.close_all()  # this is the stand-in's thread

    arxiv.announce_listings(date(2025, 3, 3), MONDAY)
    for path in ("/rss/cs.DC", "until="):
        arxiv.fail(path, look, times=1)
    fetch()
    assert "Fetching the latest papers from arXiv: reading category 1 of 5" in seen[0]
    assert "has 1 of the 20 listings" in seen[1]
    assert "listings that its market needs" not in page()


def test_a_restart_forgets_what_a_killed_round_was_doing_and_retries_a_failed_one(live):
    show(activity="reading category 2 of 5", problem="it answered HTTP 503")
    note_restart(will_fetch=True)
    assert (follower().activity, follower().is_round_requested) == ("", True)


def test_a_site_that_has_been_down_knows_how_far_behind_it_is(live, clock):
    assert status.listings_behind() == 0
    clock.set(THURSDAY)
    assert status.listings_behind() == 3
    live.fail("/", 404)
    fetch()
    assert status.listings_behind() == 3
    assert days.incomplete_days() == [TUESDAY, WEDNESDAY, THURSDAY]
    assert "/oai" in status.recent_failures().first().url


def test_a_void_listing_never_settles_and_the_market_moves_on(arxiv, clock, owner):
    arxiv.announce_listings(date(2025, 2, 3), FRIDAY, size=1)
    fetch()
    factories.buy(owner, "agent", 1)
    arxiv.fail("/oai", 404, times=1)
    clock.set(WEDNESDAY)
    fetch()
    assert latest_settlement().day == MONDAY
    void_listing(day=TUESDAY)
    assert [settlement.day for settlement in settle_and_open()] == [WEDNESDAY]
    assert why_closed(latest_settlement()) is None
    fetch()
    assert state(TUESDAY) == "void"
    assert "Incomplete: not counted by the market" in page()


def test_only_a_listing_that_is_awaited_can_be_voided(live, clock):
    clock.set(SATURDAY)
    reasons = {
        MONDAY: "already complete",
        SATURDAY: "weekends",
        date.max: "not due",
        date.min: "first listing",
    }
    for day, reason in reasons.items():
        with pytest.raises(CannotVoid, match=reason):
            void_listing(day=day)
