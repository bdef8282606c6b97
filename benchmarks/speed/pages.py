"""Pages and trades, one request at a time."""

import re
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks.speed.building import facts
from benchmarks.speed.sites import expire_counts, expire_pages
from benchmarks.speed.timing import Browser, compare, medians, succeeded

DEEP_PAGE = 500


def time_pages(bench):
    found = facts(bench.large)
    with bench.large.serving() as large, bench.small.serving() as small:
        category, rare, common = f"/papers/{found['categories'][0]}/", found["rare"], found["common"]
        deep, number = _deep_page(small)
        # Search is timed signed in, since a visitor who repeats one gets a stored page.
        rows = [
            ("all of arXiv, visitor", "/papers/", {}, 5),
            (f"{category}, visitor", category, {}, 5),
            ("all of arXiv, signed in", "/papers/", {"signed_in": True}, 25),
            (f"{category}, signed in", category, {"signed_in": True}, 25),
            ("Your papers", "/", {"signed_in": True}, 25),
            ("all of arXiv, cold cache", "/papers/", {"cold": True}, 60),
            (f"{category}, cold cache", category, {"cold": True}, 60),
            (f"page {number} of all of arXiv, cold cache", deep, {"cold": True}, 60),
            (f"search for a rare word ({rare})", f"/search/?q={rare}", {"signed_in": True}, 40),
            (f"search for a common word ({common})", f"/search/?q={common}", {"signed_in": True}, 40),
            ("search for the rare word, cold cache", f"/search/?q={rare}", {"cold": True}, None),
            ("Your papers, cold cache", "/", {"signed_in": True, "cold": True}, None),
        ]
        with large.connect() as large_database, small.connect() as small_database:
            for name, path, manner, target in rows:
                ours, bare = _requests(large, large_database, path, **manner)
                tenth, _ = _requests(small, small_database, path, **manner)
                ours, bare, tenth = medians(
                    ours, bare, tenth, rounds=8 if "cold" in manner else 20, repeats=5
                )
                compare(name, ours, bare, target)
                compare("  beside a site with a tenth of the papers", ours, tenth, target and 1.3)
            _time_charts(large, large_database)


def _time_charts(site, database):
    """Each request counts its phrase anew. With a cold cache, it first reads every paper's category too."""
    browser, path = Browser(site), "/phrases/?q=the"
    assert "phrase-plot" in browser.text(path), f"{path} has no chart"
    browser.send("PUT", "/bare/page/same/", browser.get(path))
    for name, expire, target in [("uncached", expire_counts, 150), ("cold cache", expire_pages, None)]:

        def chart(expire=expire):
            expire(database)
            return browser.send("GET", path)

        ours, bare = medians(chart, partial(browser.send, "GET", "/bare/page/same/"), rounds=8, repeats=5)
        compare(f"a chart of the commonest phrase, {name}", ours, bare, target)


def _requests(site, database, path, *, signed_in=False, cold=False):
    """The request for a page, and the one for its bytes from the bare view."""
    browser = Browser(site, session=facts(site)["people"][0]["session"] if signed_in else None)
    text = browser.text(path)
    assert "data-paper=" in text and ("reader0" in text) == signed_in, f"{path} is not the page meant"
    browser.send("PUT", "/bare/page/same/", browser.get(path))

    def ours():
        if cold:
            expire_pages(database)
        return browser.send("GET", path)

    return ours, partial(browser.send, "GET", "/bare/page/same/")


def _deep_page(site):
    """Pages go by cursor, so this is the cursor after 499 pages, or after the most there are."""
    with site.connect() as database:
        places = database.execute("SELECT day, id FROM papers_paper ORDER BY day DESC, id DESC").fetchall()
    number = min(DEEP_PAGE, len(places) // 30)
    return "/papers/?after={}.{}".format(*places[30 * (number - 1) - 1]), number


def time_labs(bench):
    with bench.large.copy() as site, site.serving(), site.connect() as database:
        papers = re.findall(r'data-paper="([^"]+)"', Browser(site).text("/papers/"))
        site.call("labs.put_in_labs", "reader0", papers)
        assert "Lab 4" in Browser(site, session=facts(site)["people"][0]["session"]).text("/papers/")
        requests = _requests(site, database, "/papers/", signed_in=True)
        compare("all of arXiv, in five labs", *medians(*requests, rounds=20, repeats=5), 25)


def time_morning(bench):
    """A reader who was here yesterday is the first to come after each import."""
    with bench.large.copy() as site:
        session = site.call("people.add_heavy_reader")
        with site.serving():
            browser, firsts, seconds = Browser(site, session=session), [], []
            ever = succeeded(browser.send("GET", "/"))[2]
            for file in bench.corpus.spare:
                site.run("peerrev", "import_papers", file)
                firsts.append(succeeded(browser.send("GET", "/"))[2])
                seconds.append(succeeded(browser.send("GET", "/"))[2])
                assert file.name[:10] in browser.text("/"), "The new listing is not on the page"
    print("A reader with 15 categories, 5 searches and 5 mutes")
    compare("her first page after an import, and her second", median(firsts), median(seconds), 5)
    compare("her first page after a restart", ever, median(seconds))


def time_trades(bench):
    found = facts(bench.large)
    orders = cycle([(word, side) for word in found["words"] for side in ("buy", "sell")])
    with bench.large.serving() as site:
        browser = Browser(site, token=found["people"][1]["token"])
        ours, bare = medians(
            lambda: browser.trade(*next(orders)),
            lambda: browser.trade("word", "buy", "/bare/write/"),
            rounds=50,
            repeats=6,
        )
    compare("a trade by the API", ours, bare, 6)
