"""What a first visit to a listing downloads, and how far it shifts while it loads, in Chromium."""

import shutil
from itertools import product

from playwright.sync_api import sync_playwright

from benchmarks.speed.building import facts

# Slow enough that the page is drawn before its fonts and scripts have come.
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
SIZES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter(entry => !entry.name.includes(".woff")).map(entry => entry.encodedBodySize)"""


def weigh_pages(bench):
    found = facts(bench.large)
    paths = ["/papers/", f"/papers/{found['categories'][0]}/", "/papers/math/", "/papers/astro-ph/"]
    with bench.large.serving() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        address = f"http://127.0.0.1:{site.port}"
        for path, session in product(paths, [None, found["people"][0]["session"]]):
            visits = [_visit(browser, address, path, session, width) for width in (360, 1280)]
            (sizes, narrow), (_, wide) = visits
            page, total = f"{path}, {'signed in' if session else 'visitor'}", sum(sizes) / 1e3
            print(
                f"{page:30} HTML {sizes[0] / 1e3:.1f} KB, with styles and scripts {total:.1f} KB",
                "holds;" if total < 60 else "MISSED;",
                f"layout shift {narrow:.4f} at 360 px, {wide:.4f} at 1280 px",
                flush=True,
            )


def _visit(browser, address, path, session, width):
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.goto(address + path, wait_until="networkidle")
        return page.evaluate(SIZES), page.evaluate(SHIFT)
