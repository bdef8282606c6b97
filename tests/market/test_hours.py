from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from market.announcements import closes_at, last_closed_for
from market.hours import next_closing, why_closed
from market.models import Opening, Settlement
from market.opening import close_market, lift_close, settle_and_open
from market.refusals import InvalidReason, MarketClosed, NothingToChange
from market.settlements.settling import latest_settlement, settle_listings
from market.words.vocabulary import create_word
from tests.support.factories import FRIDAY, MONDAY, THURSDAY, TUESDAY, WEDNESDAY, buy
from tests.support.live_market import (
    assert_clean_books,
    at,
    closed_as,
    fresh,
    go_live,
    listing,
    mark,
    weekdays_after,
    weekdays_back_from,
)

SUNDAY = date(2025, 3, 9)


def settled_days():
    return list(Settlement.objects.order_by("id").values_list("day", flat=True))


def test_a_live_market_closes_at_a_quarter_to_eight_without_any_job(live, clock, owner):
    clock(MONDAY, "19:44:59")
    buy(owner, "agent", 1)
    clock(MONDAY, "19:45:00")
    with pytest.raises(MarketClosed, match=r"Tuesday 4 March.*00:15 New York time"):
        buy(owner, "agent", 1)
    assert why_closed(latest_settlement()).opens_at == at(TUESDAY, "00:15")


def test_a_site_that_is_not_live_never_closes_by_the_clock(agent, clock):
    clock(THURSDAY, "21:00")
    assert (closed_as(), next_closing()) == (None, None)


@pytest.mark.parametrize(
    ("day", "utc"),
    [
        (date(2025, 3, 7), "2025-03-07T00:45"),
        (date(2025, 3, 10), "2025-03-09T23:45"),  # the clocks went forward that morning
        (date(2025, 10, 31), "2025-10-30T23:45"),
        (date(2025, 11, 3), "2025-11-03T00:45"),  # and back
    ],
)
def test_the_closing_follows_daylight_saving_in_new_york(day, utc):
    moment = datetime.fromisoformat(utc).replace(tzinfo=UTC)
    assert closes_at(day).astimezone(UTC) == moment
    assert last_closed_for(moment - timedelta(seconds=1)) < last_closed_for(moment) == day


def test_it_stays_open_from_friday_to_sunday_evening(live, clock):
    clock(FRIDAY, "01:00")
    for day in weekdays_after(MONDAY, 4):
        listing(day)
    for day, time in [(FRIDAY, "20:00"), (date(2025, 3, 8), "20:00"), (SUNDAY, "19:44")]:
        clock(day, time)
        assert (closed_as(), next_closing()) == (None, at(SUNDAY, "19:45"))
    clock(SUNDAY, "19:45")
    assert closed_as() == "overnight"


def test_it_opens_only_once_the_listing_has_settled_and_orders_were_tried(live, clock, owner, agent):
    clock(TUESDAY, "00:05")
    mark(TUESDAY, "incomplete")
    settle_and_open()
    assert closed_as() == "overnight"
    listing(TUESDAY, agents=6, settle=False)
    assert closed_as() == "settling"
    settle_listings()
    assert closed_as() == "settling"
    settle_and_open()
    assert buy(owner, "agent", 1).price_before == 2 * agent.price


@pytest.mark.parametrize("state", ["absent", "void"])
def test_a_day_without_a_listing_closes_and_opens_too(live, clock, state):
    clock(TUESDAY, "09:00")
    assert closed_as() == "overdue"
    mark(TUESDAY, state)
    assert settle_and_open() == []
    assert closed_as() is None
    clock(TUESDAY, "19:45")
    assert closed_as() == "overnight"


def test_a_listing_that_turns_up_on_a_supposed_holiday_closes_the_market_until_it_settles(live, clock):
    clock(TUESDAY, "09:00")
    mark(TUESDAY, "absent")
    settle_and_open()
    listing(TUESDAY, settle=False)
    assert closed_as() == "settling"
    settle_and_open()
    assert (closed_as(), settled_days()) == (None, [MONDAY, TUESDAY])


def test_papers_that_arrive_ahead_of_our_clock_close_the_market(live):
    mark(TUESDAY, "incomplete")
    assert closed_as() == "overnight"


@pytest.mark.parametrize("state", [None, "partial", "incomplete"])
def test_after_downtime_listings_settle_in_order_and_never_over_a_gap(live, clock, state):
    clock(FRIDAY, "09:00")
    if state:
        mark(WEDNESDAY, state)
    for day in (FRIDAY, THURSDAY, TUESDAY):
        listing(day)
    assert settled_days() == [MONDAY, TUESDAY]
    assert "Wednesday 5 March" in why_closed(latest_settlement()).reason
    listing(WEDNESDAY)
    assert (closed_as(), settled_days()) == (None, [MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY])
    assert Opening.objects.filter(day__gt=MONDAY).count() == 1


def test_a_listing_that_settles_after_the_next_closing_does_not_open_the_market(live, clock):
    clock(TUESDAY, "19:50")
    listing(TUESDAY)
    assert (closed_as(), settled_days()) == ("overnight", [MONDAY, TUESDAY])


def test_a_new_live_site_opens_when_its_latest_twenty_listings_are_complete(db, clock):
    word = create_word(name="agent")
    go_live()
    newest, holiday, *history, oldest = weekdays_back_from(MONDAY, 21)
    mark(holiday, "absent")
    listing(newest, agents=4)
    assert (closed_as(), fresh(word).price) == ("not_started", 400 * 10**9)
    for day in history:
        listing(day, settle=False)
    settle_and_open()
    assert closed_as() == "not_started"
    listing(oldest)
    assert (closed_as(), fresh(word).price) == (None, 210 * 10**9)


def test_a_site_that_imported_but_never_traded_waits_like_a_new_one(agent, clock):
    go_live()
    settle_and_open()
    assert closed_as() is not None


def test_a_site_that_traded_on_imports_waits_for_the_days_since(agent, clock, owner):
    buy(owner, "agent", 5)
    clock(WEDNESDAY, "09:00")
    go_live()
    listing(WEDNESDAY)
    assert (closed_as(), settled_days()) == ("overdue", [MONDAY])
    listing(TUESDAY)
    assert (closed_as(), settled_days()) == (None, [MONDAY, TUESDAY, WEDNESDAY])


def test_a_site_that_traded_on_old_imports_waits_only_for_what_will_be_fetched(agent, clock, owner):
    buy(owner, "agent", 5)
    today = date(2026, 3, 2)
    clock(today, "09:00")
    go_live()
    *window, older = weekdays_back_from(today, 21)
    mark(older, "incomplete")
    for day in window:
        listing(day, settle=day == today)
    assert (settle_and_open(), closed_as()) == ([], "overdue")
    listing(older)
    assert (closed_as(), settled_days()) == (None, [MONDAY, older, *reversed(window)])
    assert_clean_books()


@pytest.mark.parametrize("time", ["12:00", "21:00"])
def test_with_nothing_to_do_a_round_only_reads(live, clock, time):
    clock(MONDAY, time)
    with CaptureQueriesContext(connection) as queries:
        settle_and_open()
    assert len(queries) < 20
    assert all(q["sql"].startswith("SELECT") and "UPDATE" not in q["sql"] for q in queries)


def test_a_moderators_close_stops_trades_but_not_settlements(agent, owner):
    close_market(reason="Checking  the books.\n")
    listing(TUESDAY)
    with pytest.raises(MarketClosed, match=r"Checking the books\.$"):
        buy(owner, "agent", 1)
    lift_close()
    assert buy(owner, "agent", 1).settlement.day == TUESDAY
    with pytest.raises(NothingToChange):
        lift_close()
    assert_clean_books()


def test_lifting_a_close_does_not_open_the_market_over_an_unsettled_listing(live, clock):
    close_market(reason="A test")
    clock(MONDAY, "21:00")
    lift_close()
    assert closed_as() == "overnight"
    listing(TUESDAY)
    assert closed_as() is None


@pytest.mark.parametrize("reason", ["", "  ", "a\0b", "x" * 201])
def test_a_close_needs_a_readable_reason(agent, reason):
    with pytest.raises(InvalidReason):
        close_market(reason=reason)
    assert closed_as() is None


def test_the_status_line_says_until_when_or_why_not(live, clock):
    def status():
        return " ".join(strip_tags(render_to_string("market/_status.html")).split())

    assert "Monday 19:45 New York time (in 7 hours" in status()
    clock(TUESDAY, "08:00")
    assert "Tuesday 4 March has not arrived in full" in status()
