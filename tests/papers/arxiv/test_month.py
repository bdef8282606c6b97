"""A month in which everything goes wrong ends like one in which nothing does."""

import multiprocessing
import os
import signal
from datetime import date, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from django.utils.http import http_date

from market.hours import why_closed
from market.models import Player, Word, WordPrice
from market.settlements.settling import latest_settlement
from market.words.vocabulary import create_word
from papers.arxiv import feeds
from papers.arxiv.progress import follower
from papers.arxiv.status import listings_behind
from papers.models import Listing
from peerrev.operations import database_triggers, tasks
from tests.support import builders, factories
from tests.support.arxiv_following import days_of_papers, fetch, state


def march(day):
    return date(2025, 3, day)


FIRST, LAST = march(3), date(2025, 4, 2)  # New York's clocks go forward on Sunday 9 March
HOLIDAYS = (march(11), march(24))
DOWNTIME = [march(day) for day in range(21, 26)]
CROWDED = date(2025, 4, 1)


@pytest.mark.slow
def test_a_troubled_month_ends_with_the_papers_days_and_prices_of_an_untroubled_one(
    committing_db, arxiv, clock, monkeypatch
):
    arxiv.announce_listings(date(2025, 1, 13), CROWDED, without=HOLIDAYS)
    arxiv.announce(CROWDED, "math.AG", abstract="An agent is cut from the feed.")
    for _ in range(1999):
        arxiv.announce(CROWDED, "math.AG", abstract="Filler.", title="Filler", authors=("Al Ias",))
    arxiv.announce_listings(LAST, LAST)
    for day in (march(6), march(13), march(25)):
        arxiv.revise(day, arxiv.new_on(day - timedelta(days=7))[0], comments="Corrected.")

    untroubled = _live_through_month(arxiv, clock, lambda day: True)
    _start_afresh()
    troubled = _live_through_month(arxiv, clock, Troubles(arxiv, clock, monkeypatch).on)

    assert not [fault for fault in arxiv.faults if fault.times], "every fault was met"
    assert troubled == untroubled
    assert troubled["days"] == arxiv.listing_days(Listing.objects.earliest("day").day, LAST)
    assert [state(day) for day in HOLIDAYS] == ["absent", "absent"]
    assert latest_settlement().day == LAST
    assert listings_behind() == 0
    assert why_closed(latest_settlement()) is None


class Troubles:
    def __init__(self, arxiv, clock, monkeypatch):
        self.arxiv, self.clock, self.monkeypatch = arxiv, clock, monkeypatch

    def on(self, day):
        """Arrange the night's trouble, and say whether the site is running."""
        arxiv, fail = self.arxiv, self.arxiv.fail
        arxiv.page_size = 4 if day == march(17) else 1300
        self.monkeypatch.setattr(feeds, "TIMEOUT", 0.5 if day == march(13) else 20)
        if day == march(4):
            self.serve_stale(march(3))
            fail("/oai", 503, times=4)
        elif day == march(5):
            fail("/rss/cs.LG", lambda: arxiv.feed("cs.LG")[:-30], times=4)
            fail("/oai", b"<OAI-PMH><ListRecords></OAI-PMH>", times=1)
        elif day == march(6):
            fail("/rss/", 429, times=2)
            fail("/oai", (429, {"Retry-After": "30"}), times=1)
        elif day == march(7):
            fail("/rss/", (503, {"Retry-After": "1800"}), times=1)
        elif day == march(10):
            fail("/", 406, times=30)
        elif day == march(12):
            fail("/oai", lambda: (406, {"Retry-After": http_date(timezone.now().timestamp() + 600)}), times=1)
        elif day == march(13):
            fail("/rss/quant-ph", arxiv.hang, times=1)
        elif day == march(17):
            fail("resumptionToken", builders.oai_error("badResumptionToken"), times=1)
        elif day == march(18):
            for hour in (21, 23):  # before and after tomorrow's papers reach the harvest
                self.clock.set(march(17), hour, 0)
                fetch()
                assert state(day) is None
        elif day == march(19):
            self.clock.set(day)
            self.kill_a_worker_at("/rss/quant-ph")
            assert state(day) == "incomplete"
        elif day == march(26):
            self.serve_stale(march(25))  # of a day that the site has not seen
        return day not in DOWNTIME

    def serve_stale(self, day):
        category = self.arxiv.latest[self.arxiv.new_on(day)[-1]].categories[0]
        self.arxiv.fail(f"/rss/{category}", lambda: self.arxiv.feed(category, of=day), times=1)

    def kill_a_worker_at(self, path):
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
        worker = multiprocessing.get_context("fork").Process(target=tasks.follow_arxiv.run)
        self.arxiv.fail(path, lambda: os.kill(worker.pid, signal.SIGKILL), times=1)
        worker.start()
        worker.join(60)
        assert worker.exitcode == -signal.SIGKILL


def _live_through_month(arxiv, clock, is_running):
    for day in (FIRST + timedelta(days=number) for number in range((LAST - FIRST).days + 1)):
        if is_running(day):
            clock.set(day)
            tasks.follow_arxiv()
            while timezone.localdate(follower().next_round_at) == day:
                clock.advance((follower().next_round_at - timezone.now()).total_seconds())
                tasks.follow_arxiv()
        if day == FIRST:  # after a trade, a listing settled wrongly or out of order stays wrong
            factories.buy(factories.user("player"), "agent", 5)
    return {
        "days": days_of_papers(),
        "listings": dict(Listing.objects.values_list("day", "state")),
        "prices": set(WordPrice.objects.values_list("word__name", "settlement__day", "used_by", "price")),
        "price now": Word.objects.get().price,
        "cash": Player.objects.get().cash,
    }


def _start_afresh():
    database_triggers.drop()
    call_command("flush", interactive=False, verbosity=0)
    create_word(name="agent", other_forms=["agents"])
