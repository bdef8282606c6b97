"""32 readers and traders, each asking again as soon as it is answered, while listings are imported."""

import gzip
import json
import random
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from statistics import median, quantiles

from benchmarks.speed.building import facts
from benchmarks.speed.corpus import count_papers, papers_in
from benchmarks.speed.sites import expire_pages
from benchmarks.speed.timing import Browser, compare, show

CROWD = ["visitors"] * 12 + ["signed-in readers"] * 12 + ["traders"] * 8
FIRST_RELEASE_P99 = {"SQLite": 2.28, "PostgreSQL": 1.09}  # in seconds, on the machine of docs/performance.md


def run_crowd(bench):
    files, done = bench.corpus.spare, threading.Event()
    with bench.large.copy() as site, site.serving(), ThreadPoolExecutor(len(CROWD)) as pool:
        Browser(site).get("/papers/")
        people = [pool.submit(_act, site, number, kind, done) for number, kind in enumerate(CROWD)]
        try:
            run = site.run("peerrev", "import_papers", *files)
        finally:
            done.set()
        times, outcomes = defaultdict(list), Counter()
        for kind, person in zip(CROWD, people, strict=True):
            for outcome, seconds in person.result():
                outcomes[outcome] += 1
                times[kind].append(seconds)
        print(f"{count_papers(files):,} papers were imported and settled in {run.seconds:.1f} s")
        times["all"] = [each for some in times.values() for each in some]
        for kind, seconds in times.items():
            middle, slow = show(median(seconds)), show(quantiles(seconds, n=100)[98])
            print(f"{kind:18} {len(seconds):6,} requests, median {middle:>10}, 99th percentile {slow:>10}")
        before = FIRST_RELEASE_P99["PostgreSQL" if site.postgres else "SQLite"]
        compare("the 99th percentile, and release 1's", quantiles(times["all"], n=100)[98], before, 0.25)
        del outcomes["answered"]
        closed = outcomes.pop("market_closed", 0)
        print(
            f"trades told that the market is closed while it settles: {closed}; errors: {dict(outcomes) or 0}"
        )
        print("audit:", site.run("peerrev", "audit").output.strip())
        _check_freshness(site, newest=papers_in(files[-1])[-1]["id"])


def _act(site, number, kind, done):
    found, draw, results = facts(site), random.Random(number), []
    person = found["people"][number]
    credentials = {"visitors": {}, "traders": {"token": person["token"]}}.get(
        kind, {"session": person["session"]}
    )
    paths = ["/", "/papers/", *(f"/papers/{code}/" for code in found["categories"])]
    paths += [f"/search/?q={found[word]}" for word in ("rare", "common")]
    browser, held = Browser(site, **credentials), None
    while not done.is_set():
        try:
            if kind == "traders":
                word = held or draw.choice(found["words"])
                status, body, seconds = browser.trade(word, "sell" if held else "buy")
                held = (None if held else word) if status == 201 else held
            else:
                status, body, seconds = browser.send("GET", draw.choice(paths))
        except (OSError, HTTPException) as error:
            return [*results, (repr(error), 120)]
        results.append(("answered" if status in (200, 201) else _refusal(status, body), seconds))
    return results


def _refusal(status, body):
    with suppress(OSError):
        body = gzip.decompress(body)
    return json.loads(body)["code"] if body.startswith(b"{") else f"status {status}"


def _check_freshness(site, *, newest):
    """The crowd has kept the cache full throughout, so whatever was not expired would show now."""
    browser, card = Browser(site), f'data-paper="{newest}"'
    kept = browser.text("/papers/")
    with site.connect() as database:
        expire_pages(database)
    is_fresh = card in kept and kept == browser.text("/papers/")
    site.call("people.hide_newest_paper")
    is_gone = card not in browser.text("/papers/")
    for cause, holds in ("the import and its settlements", is_fresh), ("hiding a paper", is_gone):
        print(f"a visitor's listing is fresh after {cause}: {'holds' if holds else 'MISSED'}")
