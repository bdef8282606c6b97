"""From no lab to an agenda with a colleague's vote, on two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_on
from tests.support.browser_steps import PHONE, sign_up
from tests.support.factories import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def make_lab(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Make the lab").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def suggest(page, paper, why=""):
    page.get_by_label("Suggest a paper").fill(paper)
    if why:
        page.get_by_label("Why").fill(why)
    with page.expect_navigation():
        page.locator(".lab-suggest button").click()


def a_papers_link(page):
    page.goto("/papers/cs.DC/")
    return page.locator("article h3 a").first.evaluate("link => link.href")


def test_a_colleague_with_no_account_votes_on_the_first_agenda(open_page):
    owner = open_page(**PHONE, timezone_id="Asia/Tokyo", permissions=["clipboard-read", "clipboard-write"])
    sign_up(owner)
    paper = a_papers_link(owner)
    owner.goto("/labs/")
    make_lab(owner, "Tuesday club")
    owner.get_by_role("button", name="Copy the link").tap()
    expect(owner.get_by_role("button", name="Copied")).to_be_visible()
    link = owner.evaluate("navigator.clipboard.readText()")
    suggest(owner, paper)

    colleague, requests = open_page(**PHONE), []
    colleague.on("request", lambda sent: requests.append(sent.url + sent.headers.get("referer", "")))
    colleague.goto(link)
    colleague.get_by_label("Handle").fill("colleague")
    colleague.get_by_label("Email").fill("colleague@example.org")
    colleague.get_by_label("Password").fill(PASSWORD)
    colleague.get_by_role("button", name="Sign up and join").tap()
    colleague.wait_for_url(owner.url.partition("#")[0])
    colleague.get_by_role("button", name="1 Vote").tap()
    expect(colleague.get_by_role("button", name="2 Voted")).to_be_visible()

    owner.reload()
    expect(owner.get_by_role("button", name="2 Voted")).to_be_visible()
    assert [each for each in requests if link.split("/")[-2] in each] == [link]
    owner.get_by_role("link", name="Set a weekly meeting").tap()
    expect(owner.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_the_agenda_is_copied_with_one_press_and_turned_by_keys_on_a_projector(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    sign_up(page, then="/labs/")
    make_lab(page, "Seminar")
    lab = page.url
    for number in range(1, 7):
        page.goto(lab)
        suggest(page, f"1706.0000{number}")
    page.get_by_role("link", name="Copy as Markdown").click()
    expect(page.get_by_role("link", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("**Seminar: agenda**") and "\n6. " in copied

    page.get_by_role("link", name="Projector").click()
    page.wait_for_url(f"{lab}projector/")
    for key, number in [("ArrowRight", 2), ("ArrowLeft", 1), ("PageDown", 2), ("PageUp", 1)]:
        with page.expect_navigation(url=f"{lab}projector/?page={number}"):
            page.keyboard.press(key)
        expect(page.get_by_role("listitem")).to_have_count(5 if number == 1 else 1)

    page.goto(lab)
    page.context.clear_cookies()
    page.get_by_role("link", name="Copy as Markdown").click()
    page.wait_for_url("**/accounts/login/**")
    assert page.evaluate("navigator.clipboard.readText()") == copied


def test_the_sites_navigation_keeps_to_one_line_from_a_tablet_up(page):
    sign_up(page, then="/labs/")
    page.locator(".handle").evaluate("handle => handle.textContent = 'w'.repeat(30)")
    wrapped = []
    for width in [768, 896, 897, 960, 1023, 1024, 1119, 1120, 1280]:
        page.set_viewport_size({"width": width, "height": 700})
        brand, last = (page.locator(part).bounding_box() for part in (".brand", ".handle"))
        if last["y"] >= brand["y"] + brand["height"]:
            wrapped.append(width)
    assert wrapped == []


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", PHONE)], ids=["light", "dark phone"])
def test_a_labs_pages_pass_axe_and_fit_the_window(open_page, scheme, device):
    page, visitor = (open_page(color_scheme=scheme, **device) for _ in range(2))
    sign_up(page)
    paper = a_papers_link(page)
    page.goto("/labs/")
    make_lab(page, "W" * 80)
    lab = page.url
    visitor.goto(page.get_by_label("Invitation link").input_value())
    suggest(page, paper, f"Is $e^{{i\\pi}} = -1$? https://example.org/{'long' * 30}")
    faults = faults_on(visitor) + faults_on(page)
    one = page.locator(".lab-item h3 a").get_attribute("href")
    for address in (one, f"{lab}projector/", f"{lab}members/", f"{lab}settings/", "/labs/"):
        page.goto(address)
        faults += faults_on(page)
    page.goto(lab)
    page.get_by_role("button", name="Mark discussed").click()
    expect(page.get_by_role("button", name="Put back on the agenda")).to_be_focused()
    page.goto(f"{lab}archive/")
    assert faults + faults_on(page) == []
