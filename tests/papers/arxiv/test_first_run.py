from datetime import date, timedelta
from io import BytesIO
from itertools import pairwise

from market.hours import why_closed
from market.models import Settlement
from market.opening import settle_and_open
from market.settlements.settling import latest_settlement
from papers import schedule, taxonomy
from papers.arxiv import days, feeds
from papers.edition import is_live
from papers.imports.files import import_file
from papers.models import Listing, Paper
from tests.support import builders, factories
from tests.support.arxiv_following import LAST_FRIDAY, MONDAY, TUESDAY, days_of_papers, fetch, places, state

JANUARY = date(2025, 1, 20)


def settled_days():
    return list(Settlement.objects.order_by("day").values_list("day", flat=True))


def test_a_first_run_fills_the_window_in_spite_of_holidays_and_opens_the_market(arxiv):
    holidays = [date(2025, 3, 4), date(2025, 2, 18)]
    arxiv.announce_listings(JANUARY, MONDAY, without=holidays, size=1)
    fetch()
    first = Listing.objects.earliest("day").day
    assert days_of_papers() == arxiv.listing_days(first, MONDAY)
    assert settled_days() == [day for day in schedule.weekdays(first, MONDAY) if day not in holidays]
    assert 20 <= len(settled_days()) < 25
    assert [state(day) for day in holidays] == ["absent", "absent"]
    assert why_closed(latest_settlement()) is None


def test_at_a_weekend_the_latest_listing_comes_first_and_the_market_waits_for_the_rest(arxiv, clock):
    arxiv.announce_listings(JANUARY, LAST_FRIDAY, size=1)
    arxiv.fail("until=", 404)
    clock.set(LAST_FRIDAY + timedelta(days=1), 12)
    fetch()
    assert days_of_papers() == arxiv.listing_days(LAST_FRIDAY, LAST_FRIDAY)
    assert len(arxiv.asked_for("/rss/")) == feeds.PATIENCE
    assert why_closed(latest_settlement()).code == "not_started"

    arxiv.faults.clear()
    fetch()
    assert why_closed(latest_settlement()) is None


def test_each_of_the_149_categories_is_read_alone_once_and_at_arxivs_rate(arxiv, monkeypatch, settings):
    monkeypatch.setattr(feeds, "CATEGORIES", tuple(taxonomy.CATEGORIES))
    settings.CONTACT = "keeper@example.org"
    arxiv.announce(MONDAY, feeds.CATEGORIES[0])
    arxiv.fail("/oai", 404)
    fetch()
    assert len({request.path for request in arxiv.asked_for("/rss/")}) == len(arxiv.asked_for("/rss/")) == 149
    assert state(MONDAY) == "complete"
    times = [request.at for request in arxiv.requests]
    assert min(later - earlier for earlier, later in pairwise(times)).total_seconds() >= 3
    assert {request.user_agent for request in arxiv.requests} == {"PeerRevenue/1 (keeper@example.org)"}


def test_a_site_that_has_fetched_no_paper_is_not_live(arxiv):
    fetch()
    assert not is_live()
    assert not Listing.objects.exists()


def test_old_papers_that_were_touched_do_not_leak_into_a_listing(arxiv):
    ancient = arxiv.announce(date(2019, 8, 12))
    last_month = arxiv.announce(date(2025, 2, 3))
    new = arxiv.announce(MONDAY)
    for day, paper in ((MONDAY, ancient), (LAST_FRIDAY, last_month)):
        arxiv.touch(day, paper, journal_ref="J. Invented 1")
    arxiv.fail("/rss/", 404)
    fetch()
    assert days_of_papers() == {new: MONDAY}
    assert not Paper.objects.filter(arxiv_id=ancient).exists()


def test_a_site_that_traded_on_imported_files_settles_the_gap_in_order_when_it_goes_live(arxiv, owner):
    imported = date(2025, 2, 7)
    factories.publish(imported, ["An agent acts."], arxiv_id="2502.00001")
    factories.buy(owner, "agent", 1)
    arxiv.serials["2502"] = 1
    arxiv.announce_listings(imported + timedelta(days=1), MONDAY, size=1)
    arxiv.fail("until=", 404)
    fetch()
    assert state(MONDAY) == "complete"
    assert settled_days() == [imported]

    arxiv.faults.clear()
    fetch()
    assert settled_days() == schedule.weekdays(imported, MONDAY)
    assert why_closed(latest_settlement()) is None


def test_the_days_between_an_old_import_and_those_within_reach_are_void(arxiv, monkeypatch):
    monkeypatch.setattr(days, "REACH", timedelta(days=10))
    imported = date(2024, 11, 1)
    factories.publish(imported, ["An agent acts."], arxiv_id="2410.00001")
    arxiv.announce_listings(date(2025, 2, 17), MONDAY, size=1)
    fetch()
    horizon = MONDAY - days.REACH
    expected = {
        day: "void" if imported < day < horizon else "complete" for day in schedule.weekdays(imported, MONDAY)
    }
    assert dict(Listing.objects.values_list("day", "state")) == expected


def test_on_a_live_site_an_import_adds_papers_to_read_and_none_to_count(live, clock):
    clock.set(TUESDAY)
    real = live.announce(TUESDAY)
    lines = builders.json_line(builders.Paper("2503.90000"), TUESDAY) + builders.json_line(
        builders.Paper(real), MONDAY
    )
    import_file(stream=BytesIO(lines), on_bad_record=print)
    assert settle_and_open() == []
    fetch()
    assert days_of_papers(TUESDAY) == {real: TUESDAY}
    assert latest_settlement().new_papers == 1
    assert places("2503.90000")
