"""What a first visit to a listing downloads, and how far it shifts while it loads, in Chromium."""

from itertools import product

from playwright.sync_api import sync_playwright

from benchmarks.speed.building import facts
from benchmarks.speed.timing import Browser
from papers import taxonomy
from tests.support.processes import CHROMIUM

SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
SIZES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter(entry => !entry.name.includes(".woff")).map(entry => entry.encodedBodySize / 1000)"""


def weigh_pages(bench):
    found = facts(bench.large)
    paths = ["/", "/papers/", f"/papers/{found['categories'][0]}/", "/papers/math/", "/papers/astro-ph/"]
    print(f"{'':40} KB: HTML, and all but fonts | shift at 360 and 1280 px | the same with late fonts")
    with bench.large.serving() as site, sync_playwright() as playwright:
        visitor = Browser(site)
        every_listing = [f"/papers/{code}/" for code in taxonomy.CATEGORIES]
        paths.append(max(every_listing, key=lambda path: len(visitor.get(path))))  # the heaviest
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for path, session in product(paths, [None, found["people"][0]["session"]]):
            address = f"http://127.0.0.1:{site.port}{path}"
            manners = product([False, True], [360, 1280])
            visits = [_visit(browser, address, session, width, late) for late, width in manners]
            sizes, page = visits[0][0], f"{path}, {'signed in' if session else 'visitor'}"
            verdict = "holds" if sum(sizes) < 60 else "MISSED"
            shifts = "{:13.4f} {:10.4f} | {:.4f} {:.4f}".format(*(shift for _, shift in visits))
            print(f"{page:40} {sizes[0]:8.1f} {sum(sizes):11.1f} {verdict:6} |{shifts}", flush=True)


def _visit(browser, address, session, width, has_late_fonts):
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "domain": "127.0.0.1", "path": "/"}])
        page, held = context.new_page(), []
        if has_late_fonts:  # as on a slow network, where the page is drawn before they have come
            page.route("**/*.woff2", lambda route: route.continue_() if held is None else held.append(route))
        page.goto(address, wait_until="domcontentloaded")
        page.wait_for_timeout(400)
        waiting, held = held, None
        for route in waiting:
            route.continue_()
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(200)
        return page.evaluate(SIZES), page.evaluate(SHIFT)
