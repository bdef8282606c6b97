"""Picks, the compact view and old pages, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, leave_by_script, sign_up
from tests.support.processes import CHROMIUM

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
AFTER_A_DOUBLE_CLICK = 1000  # milliseconds


def start_reading(page):
    """Ticks two fields and pastes some papers, as a newcomer would, and presses one button for both."""
    earlier = page.request.get("/api/v1/listings/").json()["results"][1]["day"]
    papers = page.request.get(f"/api/v1/papers/?day={earlier}").json()["results"]
    sign_up(page, then="/")
    for field in ("all of computer", "all of physics", "all of mathematics"):
        page.get_by_label("Find a category").fill(field)
        page.keyboard.press("Enter")
    page.get_by_label("Paste arXiv ids").fill(" ".join(paper["id"] for paper in papers))
    press(page, page.get_by_role("button", name="Show my papers"))
    press(page, page.locator("main button.primary").first)
    page.goto("/")
    expect(page.locator(".picks .why").first).to_be_visible()


def press(page, button):
    with page.expect_navigation():
        button.click()
    page.wait_for_timeout(AFTER_A_DOUBLE_CLICK)


def unread(page):
    return page.locator("[data-unread] .card").evaluate_all("cards => cards.map(card => card.dataset.paper)")


def faults(page):
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in Axe().run(page).response["violations"]]


def test_a_rating_by_key_leaves_the_page_as_it_is_and_outlives_back(open_page):
    page = open_page(**LAPTOP)
    start_reading(page)
    assert faults(page) == []
    before, card = unread(page), page.locator(".picks .card").first
    more, less = card.locator("[data-action=more]"), card.locator("[data-action=less]")
    page.keyboard.press("j")
    for key, pressed in ("-", less), ("+", more):
        page.keyboard.press(key)
        expect(card.locator("[form=rate][aria-pressed=true]")).to_have_text(pressed.text_content())
    with page.expect_navigation():
        page.keyboard.press("o")
    page.go_back()
    expect(more).to_have_attribute("aria-pressed", "true")
    assert unread(page) == before
    more.click()
    expect(more).to_have_attribute("aria-pressed", "false")


def test_the_later_of_less_and_save_wins(open_page):
    page = open_page(**LAPTOP)
    start_reading(page)
    card = page.locator(".picks .card").first
    less = card.locator("[data-action=less]")
    for button, is_less in (less, "true"), (card.get_by_role("button", name="Save"), "false"), (less, "true"):
        button.click()
        expect(less).to_have_attribute("aria-pressed", is_less)
    expect(card.get_by_role("button", name="Saved")).to_be_visible()


def test_the_compact_view_fits_eight_papers_on_a_laptop_and_opens_one_in_place(open_page):
    page = open_page(**LAPTOP, color_scheme="dark")
    start_reading(page)
    press(page, page.get_by_role("button", name="Compact"))
    page.goto("/")
    expect(page.locator(".card").nth(7)).to_be_in_viewport(ratio=1)
    card = page.locator(".card").first
    expect(card.locator(".abstract")).to_be_hidden()
    expect(card.locator(".like")).to_be_visible()
    expect(card.locator(".for")).to_be_hidden()
    card.click(position={"x": 5, "y": 12})
    expect(card.locator(".abstract")).to_be_visible()
    expect(card.locator(".for")).to_be_visible()
    assert faults(page) == []

    is_heading_on_top = (
        page.locator(".card")
        .nth(2)
        .locator(".card-links")
        .first.evaluate(
            """(links) => {
            links.scrollIntoView();
            const { x, y, width } = links.getBoundingClientRect();
            return Boolean(document.elementFromPoint(x + width / 2, y + 3).closest(".run-head"));
        }"""
        )
    )
    assert is_heading_on_top


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_finger_marks_down_to_a_paper_and_finds_undo_in_sight(open_page, has_scripts):
    first = open_page(**PHONE)
    start_reading(first)
    page = open_page(**PHONE, java_script_enabled=has_scripts, storage_state=first.context.storage_state())
    page.goto("/")
    cards = page.locator("[data-unread] .card")
    assert cards.first.bounding_box()["y"] < PHONE["viewport"]["height"] / 2
    before = unread(page)
    press(page, cards.nth(1).get_by_role("button", name="Read to here"))
    assert unread(page)[: len(before) - 2] == before[2:]
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    press(page, page.get_by_role("button", name="Undo"))
    assert unread(page) == before


def test_a_double_click_marks_once(open_page):
    page = open_page(**LAPTOP)
    start_reading(page)
    before = unread(page)
    button = page.get_by_role("button", name="Read to here").first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        page.wait_for_timeout(400)
    expect(page.locator("#just-marked")).to_contain_text("Marked 1 read")
    assert unread(page)[: len(before) - 1] == before[1:]


@pytest.mark.parametrize("keeps_pages", [True, False], ids=["back/forward cache", "none"])
def test_a_page_behind_back_marks_what_it_shows(browser, site, keeps_pages):
    def unread_now():  # by script, since Playwright's locators lose a page that comes out of that cache
        return page.evaluate(
            "[...document.querySelectorAll('[data-unread] .card')].map(c => c.dataset.paper)"
        )

    unwanted = ["--disable-back-forward-cache"] if keeps_pages else []
    with browser.browser_type.launch(executable_path=CHROMIUM, ignore_default_args=unwanted) as chromium:
        page = chromium.new_page(base_url=site, **LAPTOP)
        start_reading(page)
        before = unread_now()
        page.evaluate("window.wasKept = true")
        press(page, page.get_by_role("link", name="Watching"))
        page.get_by_label("Muted terms").fill(before[0])
        press(page, page.get_by_role("button", name="Save filters"))
        leave_by_script(page, "history.go(-2)", until="document.querySelector('.picks')")
        assert page.evaluate("window.wasKept ?? false") == keeps_pages
        shown = unread_now()
        mark_two = "document.querySelectorAll('[data-action=mark]')[1].click()"
        leave_by_script(page, mark_two, until="document.querySelector('#just-marked')")
        assert unread_now()[: len(shown) - 2] == shown[2:]


@pytest.mark.parametrize("keeps_pages", [True, False], ids=["back/forward cache", "none"])
def test_a_page_behind_back_shows_no_rating_that_was_undone(browser, site, keeps_pages):
    unwanted = ["--disable-back-forward-cache"] if keeps_pages else []
    with browser.browser_type.launch(executable_path=CHROMIUM, ignore_default_args=unwanted) as chromium:
        page = chromium.new_page(base_url=site, **LAPTOP)
        start_reading(page)
        page.get_by_role("button", name="More like this").first.click()
        expect(page.locator("[form=rate][aria-pressed=true]")).to_have_count(1)
        page.goto("/interests/")
        press(page, page.get_by_role("button", name="Undo your rating"))
        leave_by_script(page, "history.go(-2)", until="document.querySelector('.picks')")
        page.wait_for_function("() => !document.querySelector('[form=rate][aria-pressed=true]')")
