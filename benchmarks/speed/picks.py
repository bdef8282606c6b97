"""What picks cost: a page, a rating, a large library, and a new listing for every reader."""

import json
import re
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.speed.building import facts
from benchmarks.speed.deployed import with_celery
from benchmarks.speed.timing import Browser, compare, medians, show, succeeded

ENTRIES = 10_000
PATIENCE = 3600  # seconds


def time_picks(bench):
    people = facts(bench.large)["people"]
    with bench.large.copy() as site:
        site.call("picks.give_library", "reader0")
        bibliography = site.call("picks.large_bibliography", ENTRIES)
        with site.serving():
            _time_page(site, people[0])
            _time_ratings(site, people[0], "100 papers")
            _time_large_library(site, people[1], bibliography)
            _time_ratings(site, people[1], "that library")
            for name, line in ("afterwards", "VmRSS"), ("at its peak", "VmHWM"):
                _within(f"the largest process, {name}", _largest_process(site, line), 450, "{:.0f} MB".format)


def _time_page(site, person):
    browser = Browser(site, session=person["session"])
    assert "/interests/" in browser.text("/"), "The page has no picks"
    browser.send("PUT", "/bare/page/same/", browser.get("/"))
    requests = (lambda: browser.send("GET", "/")), (lambda: browser.send("GET", "/bare/page/same/"))
    compare("Your papers, with picks", *medians(*requests, rounds=20, repeats=5), 25)


def _time_ratings(site, person, library):
    browser, api = Browser(site, session=person["session"]), Browser(site, token=person["token"])
    seconds = []
    for number, paper in enumerate(re.findall(r'data-paper="([^"]+)"', browser.text("/"))[:8]):
        rating = json.dumps({"rating": -1 if number % 2 else 1})
        succeeded(api.send("PUT", f"/api/v1/me/ratings/{paper}/", rating))
        seconds.append(succeeded(browser.send("GET", "/"))[2])
    _within(f"the page after a rating, with {library}", median(seconds), 1)
    _within("  the slowest of eight", max(seconds), 1)


def _time_large_library(site, person, bibliography):
    api = Browser(site, token=person["token"])
    importing = succeeded(api.send("POST", "/api/v1/library/import/", json.dumps({"text": bibliography})))[2]
    ranking = succeeded(api.send("GET", "/api/v1/me/picks/"))[2]
    print(f"{bibliography.count('@article'):,} entries: {show(importing)} to import, {show(ranking)} to rank")
    _within("  both", importing + ranking, 60)


def time_a_night(bench):
    """A tenth of the players are readers with libraries. Pages are asked for all the while.

    On PostgreSQL the work is Celery's. An import ends when it has opened the market again.
    """
    readers = bench.players // 10
    with bench.large.copy() as site, ExitStack() as running:
        print(f"finding a new reader's interests: {show(site.call('picks.add_readers', readers))} of CPU")
        site = running.enter_context(with_celery(site)) if site.postgres else site
        running.enter_context(site.serving())
        database = running.enter_context(site.connect())
        browser = Browser(site, session=facts(site)["people"][0]["session"])
        _wait_for_rankings(database, browser, readers // 100)
        opening_amid = site.run("peerrev", "import_papers", bench.corpus.spare[0]).seconds
        night, busy = _wait_for_rankings(database, browser, readers)
        idle = median(succeeded(browser.send("GET", "/"))[2] for _ in range(50))
        opening = site.run("peerrev", "import_papers", bench.corpus.spare[1]).seconds
        size = "SELECT AVG(LENGTH(paper_keys) + LENGTH(details)) FROM picks_storedranking"
        print(f"one stored ranking: {float(database.execute(size).fetchone()[0]) / 1000:.1f} KB")
    _within(f"a new listing, ranked for {readers:,} readers", night, 600)
    compare("Your papers meanwhile, beside an idle site", busy, idle)
    compare("A listing's import amid ranking, and without", opening_amid, opening)


def _wait_for_rankings(database, browser, readers):
    """The seconds until the latest listing has that many, and a page's median meanwhile."""
    count = "SELECT COUNT(*) FROM picks_storedranking WHERE day = (SELECT MAX(day) FROM papers_paper)"
    began, pages = time.perf_counter(), []
    while time.perf_counter() - began < PATIENCE:
        pages.append(succeeded(browser.send("GET", "/"))[2])
        if database.execute(count).fetchone()[0] >= readers:
            return time.perf_counter() - began, median(pages)
        time.sleep(0.5)
    raise SystemExit("The listing was never ranked for every reader.")


def _largest_process(site, line):
    """The megabytes of the server or a worker of its, by that line of Linux's account of it."""
    listed = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
    rows = [row.split(None, 2) for row in listed.splitlines()]
    servers = {pid for pid, _, command in rows if f"serve --offline --port={site.port}" in command}
    accounts = [
        Path("/proc", pid, "status").read_text() for pid, parent, _ in rows if servers & {pid, parent}
    ]
    return max(int(re.search(rf"{line}:\s*(\d+)", account)[1]) for account in accounts) / 1000


def _within(work, figure, limit, unit=show):
    print(
        f"{work:50} {unit(figure):>10}   within {unit(limit)} {'holds' if figure <= limit else 'MISSED'}",
        flush=True,
    )
