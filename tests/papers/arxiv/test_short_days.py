"""Ways in which a listing could settle without some of its papers, or cost arXiv more than it need."""

import httpx
import pytest

from market.models import Settlement
from papers.arxiv import feeds, harvest, redirects
from papers.arxiv.status import recent_failures
from tests.support import builders
from tests.support.arxiv_following import MONDAY, TUESDAY, fetch, state


@pytest.fixture
def night(live, clock):
    clock.set(TUESDAY)
    return live


@pytest.mark.parametrize("categories", [("math.AG", "cs.DC"), ("cs.DC", "math.AG")], ids=["primary", "cross"])
def test_an_empty_feed_is_distrusted_when_another_feed_has_an_item_in_its_category(night, categories):
    night.announce(TUESDAY, *categories)
    night.announce(TUESDAY, "math.AG")
    night.announce(TUESDAY, "cs.DC")
    night.fail("/oai", 500)
    night.fail("/rss/math.AG", builders.rss([], "math.AG", TUESDAY), times=2)
    fetch()
    assert state(TUESDAY) == "incomplete" and len(night.asked_for("/rss/math.AG")) == 2
    fetch()
    assert Settlement.objects.get(day=TUESDAY).new_papers == 3


def test_an_empty_feed_is_distrusted_when_only_the_harvest_has_an_item_in_its_category(night):
    night.announce(TUESDAY, "cs.DC")
    night.announce(TUESDAY, "math.AG")
    night.fail("/rss/math.AG", builders.rss([], "math.AG", TUESDAY), times=1)
    fetch()
    assert Settlement.objects.get(day=TUESDAY).new_papers == 2
    assert feeds.feeds_to_read(TUESDAY) == ["math.AG"]  # still wanted, for its replacements


def test_an_old_paper_that_gains_a_category_says_nothing_of_its_others(live, clock):
    old = live.announce(MONDAY, "math.AG")
    live.announce(MONDAY, "cs.DC")
    fetch()
    live.cross_list(TUESDAY, old, "cs.DC")
    live.announce(TUESDAY, "cs.DC")
    clock.set(TUESDAY)
    live.fail("/oai", 500)
    fetch()
    assert state(TUESDAY) == "complete"


def test_a_holiday_is_watched_through_a_few_feeds(night, clock):
    fetch()
    night.requests.clear()
    clock.set(TUESDAY, 2)
    fetch()
    assert state(TUESDAY) == "absent"
    assert {request.path for request in night.asked_for("/rss/")} == {f"/rss/{code}" for code in feeds.PROBES}


def test_a_page_that_times_out_is_asked_for_again_by_its_token(night, monkeypatch):
    monkeypatch.setattr(harvest, "TIMEOUT", 1)
    night.announce_listings(TUESDAY, TUESDAY)
    night.page_size = 2
    night.fail("resumptionToken", night.hang, times=1)
    assert not fetch().problem
    first, timed_out, again, *_ = (request.path for request in night.asked_for("/oai"))
    assert timed_out == again != first
    assert len(night.asked_for(first)) == 1


def test_a_service_that_has_moved_is_followed_at_the_usual_rate_and_remembered(night, settings):
    night.announce_listings(TUESDAY, TUESDAY)
    settings.ARXIV_RSS_URL = f"{night.url}/old"
    night.fail("/old/rss/cs.DC", (301, {"Location": "/rss/cs.DC"}))
    assert not fetch().problem and state(TUESDAY) == "complete"
    assert len(night.asked_for("/old/")) == 1
    assert (night.requests[1].at - night.requests[0].at).total_seconds() >= 3


@pytest.mark.parametrize(
    ("location", "reason"), [("http://localhost:9/", "leads away"), ("/rss/cs.DC", "never end")]
)
def test_a_redirect_elsewhere_or_in_a_circle_is_a_failure(night, location, reason):
    night.fail("/rss/cs.DC", (302, {"Location": location}))
    fetch()
    assert reason in recent_failures().last().reason


@pytest.mark.parametrize(
    ("target", "is_followed"),
    [
        ("https://oaipmh.arxiv.org/oai", True),
        ("https://arxiv.org/oai", True),
        ("http://oaipmh.arxiv.org/oai", False),
        ("https://notarxiv.org/oai", False),
        ("https://arxiv.org.example/oai", False),
    ],
)
def test_redirects_stay_within_arxiv_and_encrypted(target, is_followed):
    assert redirects.may_follow(httpx.URL("https://export.arxiv.org/oai2"), httpx.URL(target)) == is_followed
