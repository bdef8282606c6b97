"""The processes of deploy/compose.yaml, run natively. Slow, so it runs only when named, as in .ci/run."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import httpx
import pytest
import time_machine

from papers.schedule import NEW_YORK
from tests.support.arxiv_stand_in import StandIn
from tests.support.processes import peerrev
from tests.support.services import PATIENCE, SERVICES, own_site, wait_until

MONDAY, TUESDAY = date(2025, 3, 17), date(2025, 3, 18)
FROM_THE_PROXY = {"Host": "papers.example.org", "X-Forwarded-Proto": "https"}
BUY = {"word": "agent", "side": "buy", "shares": 2}


@pytest.fixture
def arxiv():
    with StandIn() as arxiv:
        arxiv.announce_listings(MONDAY - timedelta(days=45), TUESDAY)
        yield arxiv


@pytest.fixture
def site(tmp_path, arxiv):
    variables = {
        "PEERREV_PUBLIC_URL": "https://papers.example.org",
        "PEERREV_SIGNUP": "example.org",
        "PYTHONPATH": str(Path(__file__).parents[2] / "support/shifted_clock"),
        "CLOCK_SHIFT": "0",
    }
    with own_site(tmp_path, deployed=True, **variables, **arxiv.environment) as site:
        yield site
        print(site.logs())  # shown if the test fails


@contextmanager
def running(site, *, at):
    """Stops each process as an engine would, and expects it to end in good order."""
    processes = (site.web, *site.background)
    site.variables["CLOCK_SHIFT"] = str(at.timestamp() - time.time())
    with (
        time_machine.travel(at),
        httpx.Client(base_url=site.url, headers=FROM_THE_PROXY, timeout=PATIENCE, trust_env=False) as web,
    ):
        site.start()
        yield web
        for process in processes:
            process.running.terminate()
        assert [process.running.wait(PATIENCE) for process in processes] == [0] * len(processes)


def wait_for_opening(site, day):
    opened = {"state": "open", "settled_through": str(day)}
    wait_until(lambda: site.health()["market"] == opened, f"{day} settles", every=0.5)
    wait_until(lambda: site.health()["status"] == "ok", "the site is well", every=0.5)


def run(site, *arguments):
    done = peerrev(site.variables["PEERREV_DATA_DIR"], *arguments, **site.variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_deployed_site_trades_closes_for_the_night_and_pays_in_the_morning(site, arxiv):
    tonight = arxiv.announce(TUESDAY, "cs.DC", abstract="An agent stays up late.")

    with running(site, at=datetime(2025, 3, 17, 12, tzinfo=NEW_YORK)) as web:
        player = {"Authorization": f"Bearer {run(site, 'create_player', 'bot').split()[-1]}"}

        def send(path, key, **more):
            return web.post(f"/api/v1/{path}/", json=BUY | more, headers=player | {"Idempotency-Key": key})

        wait_for_opening(site, MONDAY)
        assert len(site.web.children()) == len(site.workers) == 2
        assert send("trades", "noon").status_code == 201
        assert tonight not in web.get("/papers/cs.DC/").text
        assert "max-age" in web.get("/papers/").headers["Strict-Transport-Security"]
        probe = SERVICES["web"]["healthcheck"]["test"][-1].replace("http://127.0.0.1:8000", site.url)
        subprocess.run([sys.executable, "-c", probe], env={}, check=True)

    may_answer = threading.Event()
    arxiv.fail("/rss/", lambda: may_answer.wait(PATIENCE) and None)
    with running(site, at=datetime(2025, 3, 18, 0, 6, tzinfo=NEW_YORK)) as web:
        assert site.health()["arxiv"]["listings_behind"] == 1
        assert send("trades", "night").json()["code"] == "market_closed"
        assert send("orders", "for the morning", limit_price="1000").status_code == 201
        may_answer.set()
        wait_for_opening(site, TUESDAY)
        assert site.health()["arxiv"]["listings_behind"] == 0
        assert tonight in web.get("/papers/cs.DC/").text
        (payday,) = web.get("/api/v1/portfolio/royalties/", headers=player).json()["results"]
        assert payday["day"] == str(TUESDAY) and Decimal(payday["amount"]) > 0
        assert send("trades", "morning").status_code == 201
        assert web.get("/api/v1/portfolio/", headers=player).json()["holdings"][0]["shares"] == 6

    assert "The books are clean" in run(site, "audit")
    for line in (
        "Serving",
        "anyone can type",
        "Reading 149 feed",
        f"Settled the listing of {TUESDAY}",
        "Opened",
    ):
        assert line in site.logs()
    assert "Traceback" not in site.logs()
