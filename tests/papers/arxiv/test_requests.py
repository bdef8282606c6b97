"""Keeping to arXiv's terms, and carrying on when requests fail."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone
from django.utils.http import http_date

from papers.arxiv import client, feeds, limiter
from papers.arxiv.progress import follower
from papers.arxiv.rounds import NeverFetches, request_round, run_round_if_due
from papers.arxiv.status import recent_failures
from tests.support import builders
from tests.support.arxiv_following import MONDAY, TUESDAY, WEDNESDAY, days_of_papers, fetch, state


@pytest.fixture
def night(live, clock):
    live.announce_listings(TUESDAY, TUESDAY)
    clock.set(TUESDAY)
    return live


def gaps(requests):
    return [(b.at - a.at).total_seconds() for a, b in pairwise(requests)]


@pytest.mark.parametrize(
    ("url", "setting", "delay"),
    [
        ("http://127.0.0.1:8110/rss/cs.DC", 0, 0),
        ("http://localhost/oai", 0.5, 0.5),
        ("http://[::1]/oai", -1, 0),
        ("https://arxiv.example/oai", 0, 3),
        ("https://localhost.example/oai", float("nan"), 3),
        ("https://arxiv.example/oai", 10, 10),
    ],
)
def test_only_loopback_may_be_asked_faster_than_every_three_seconds(settings, url, setting, delay):
    settings.ARXIV_DELAY = setting
    assert limiter.delay_for(url) == delay


def test_the_rate_holds_from_one_round_to_the_next(night):
    fetch()
    fetch()
    assert min(gaps(night.requests)) >= 3


@pytest.mark.parametrize("answer", [429, 503, 406, b"<rss><channel>", b"<html><title>Busy</title></html>"])
def test_a_temporary_failure_is_tried_again_ever_more_slowly(night, answer):
    night.fail("/rss/cs.DC", answer, times=3)
    assert not fetch().problem
    assert gaps(night.asked_for("/rss/cs.DC")) == [6, 12, 24]
    assert recent_failures().count() == 3


@pytest.mark.parametrize(
    ("header", "wait"),
    [(lambda: "45", 45), (lambda: http_date(timezone.now().timestamp() + 45), 45), (lambda: "soon", 6)],
)
def test_retry_after_is_obeyed_in_either_form(night, header, wait):
    night.fail("/rss/cs.DC", lambda: (503, {"Retry-After": header()}), times=1)
    fetch()
    assert gaps(night.asked_for("/rss/cs.DC")) == [wait]


def test_a_long_retry_after_ends_the_round_and_binds_the_next(night, clock):
    night.fail("/", (429, {"Retry-After": "7200"}), times=1)
    assert "asked us to wait until 02:10" in fetch().problem
    fetch()
    assert len(night.requests) == 1
    assert follower().next_round_at == timezone.now() + timedelta(hours=2)
    clock.advance(7200)
    run_round_if_due()
    assert state(TUESDAY) == "complete"


def test_a_403_stops_every_request_for_a_day_unless_a_moderator_asks(night, clock):
    night.fail("/", 403, times=1)
    assert "403" in fetch().problem
    clock.advance(23 * 3600)
    assert run_round_if_due() is None
    assert len(night.requests) == 1
    request_round()
    assert len(night.requests) == 1
    run_round_if_due()
    assert state(TUESDAY) == "complete"
    assert run_round_if_due() is None


def test_an_answer_past_the_limit_is_dropped(night, monkeypatch):
    monkeypatch.setattr(client, "LARGEST_ANSWER", 100)
    assert "larger than 100 bytes" in fetch().problem


def test_feeds_that_keep_failing_do_not_hold_up_the_others(night):
    for category in feeds.CATEGORIES[: feeds.PATIENCE]:
        night.fail(f"/rss/{category}", 500)
    fetch()
    assert not night.asked_for(f"/rss/{feeds.CATEGORIES[-1]}")
    fetch()
    assert night.asked_for(f"/rss/{feeds.CATEGORIES[-1]}")


def test_the_harvest_stands_in_for_feeds_that_are_down(night):
    night.fail("/rss/", 503)
    assert fetch().incomplete == [TUESDAY]  # until a second harvest agrees
    assert not fetch().problem
    assert days_of_papers(TUESDAY) == night.listing_days(TUESDAY, TUESDAY)
    assert state(TUESDAY) == "complete"


def test_a_token_that_expires_at_utc_midnight_restarts_its_harvest(night, clock):
    night.page_size = 1
    night.fail("/rss/", 404)
    night.fail("resumptionToken", lambda: clock.set(TUESDAY, 20, 1), times=1)
    fetch()
    assert "badResumptionToken" in recent_failures().first().reason
    assert state(TUESDAY) == "complete"


def test_an_interrupted_harvest_carries_on_from_a_date_and_never_from_an_old_token(live, clock):
    back = date(2025, 4, 17)
    live.announce_listings(TUESDAY, back, size=1)
    live.page_size = 3
    live.fail("from%253D2025-03-30", 404, times=1)
    clock.set(back)
    assert fetch().problem
    assert state(TUESDAY) == "incomplete"
    live.requests.clear()
    clock.set(back + timedelta(days=30))
    fetch()
    assert live.asked_for("/oai")[0].path.endswith("from=2025-03-27&until=2025-04-02")
    assert days_of_papers(TUESDAY) == live.listing_days(TUESDAY, back)


def test_pages_that_go_round_in_a_circle_are_given_up(night):
    night.fail("/oai", builders.oai_page([], token="again"))
    assert "never end" in fetch().problem


def test_a_finished_night_is_left_alone_until_the_next(night, clock):
    run_round_if_due()
    night.requests.clear()
    clock.set(TUESDAY, 23, 59)
    assert run_round_if_due() is None
    clock.set(WEDNESDAY, 0, 5)
    assert run_round_if_due()


def test_retries_slow_down_to_once_an_hour(night, clock):
    night.fail("/", 404)
    waits = []
    for _ in range(8):
        run_round_if_due()
        waits.append((follower().next_round_at - timezone.now()).total_seconds())
        clock.advance(waits[-1])
    assert [wait / 60 for wait in waits] == [1, 2, 4, 8, 16, 32, 60, 60]


def test_the_sample_edition_never_asks(arxiv, settings):
    settings.SAMPLE = True
    arxiv.announce(MONDAY)
    assert run_round_if_due() is None
    for ask in (fetch, request_round):
        with pytest.raises(NeverFetches):
            ask()
    assert not arxiv.requests
