import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser_steps import PHONE, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FOR_ANYONE = ["/", "/papers/cs.DC/", "/accounts/login/"]
SIGNED_IN = [
    "/",
    "/papers/cs.DC/",
    "/search/?q=agent",
    "/market/",
    "/words/agent/",
    "/portfolio/",
    "/leaderboard/",
    "/library/",
    "/accounts/settings/",
]


def faults_on(page):
    found = [
        f"{page.url}: {violation['id']} at {violation['nodes'][0]['target']}"
        for violation in Axe().run(page).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        found.append(f"{page.url} is wider than the window")
    return found


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", PHONE)], ids=["light", "dark phone"])
def test_the_main_pages_pass_axe_and_fit_the_window(open_page, scheme, device):
    page, faults = open_page(color_scheme=scheme, **device), []
    for address in FOR_ANYONE:
        page.goto(address)
        faults += faults_on(page)

    sign_up(page)
    page.locator("#watch").click()
    page.locator("[data-word]").first.click()
    page.locator("#sheet-buy").click()
    page.get_by_text("Bought 10 shares").wait_for()
    faults += faults_on(page)
    for address in [page.locator("article h3 a").first.get_attribute("href"), *SIGNED_IN]:
        page.goto(address)
        faults += faults_on(page)
    assert faults == []
