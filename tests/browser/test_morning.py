"""A reader's morning, in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, fill_in_sign_up, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def press_and_wait(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def faults(page):
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in Axe().run(page).response["violations"]]


@pytest.mark.firefox
def test_a_newcomer_picks_categories_reads_by_keyboard_and_returns_to_the_line(page):
    sign_up(page, then="/")
    page.get_by_label("Find a category").fill("all of computer")
    page.keyboard.press("Enter")
    page.get_by_label("Find a category").fill("all of physics")
    page.keyboard.press("Enter")
    press_and_wait(page, "Enter")
    unread = page.locator("[data-unread] .card")
    count = unread.count()
    expect(page.locator(".morning")).to_contain_text(f"{count} unread")

    for key in "jjk":
        page.keyboard.press(key)
    expect(unread.first.locator("h3 a")).to_be_focused()
    page.keyboard.press("s")
    expect(unread.first.locator("[data-action=save]")).to_have_text("Saved")
    page.keyboard.press("s")  # or the next page would open with picks
    expect(unread.first.locator("[data-action=save]")).to_have_text("Save")
    page.keyboard.press("j")
    press_and_wait(page, "m")
    expect(unread).to_have_count(count - 2)
    expect(unread.first.locator("h3 a")).to_be_focused()
    for _ in range(count - 2):
        page.keyboard.press("j")
    press_and_wait(page, "Enter")
    expect(page.locator(".morning")).to_contain_text("You are up to date")

    page.get_by_role("button", name="Publish the next listing").click()
    expect(page.locator("#watching")).to_contain_text(re.compile(r"\d+ unread"))
    expect(page.locator("#stopped-here")).to_contain_text("You stopped here")
    assert unread.last.bounding_box()["y"] < page.locator("#stopped-here").bounding_box()["y"]
    assert faults(page) == []
    press_and_wait(page, "[")
    expect(page.locator(".morning")).to_contain_text("Nothing unread here")


def test_a_visitor_on_a_phone_watches_a_category_and_mutes_a_word(open_page):
    page = open_page(**PHONE, color_scheme="dark")
    page.goto("/papers/cs.DC/")
    word = page.locator("[data-word]").first.inner_text()
    page.locator("#watch").click()
    fill_in_sign_up(page)
    expect(page.locator("#watch")).to_have_text("Unwatch Distributed Computing")
    page.goto("/reading/")
    page.get_by_label("Muted terms").fill(word)
    page.get_by_role("button", name="Save filters").click()
    page.get_by_role("link", name="Your papers").first.click()
    page.locator(".muted summary").first.click()
    expect(page.locator(".muted .card").first).to_contain_text(word, ignore_case=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert faults(page) == []


def test_a_visitor_reaches_a_highlight_by_key_and_sets_how_papers_look(page):
    page.goto("/")
    for key in "jw":
        page.keyboard.press(key)
    expect(page.locator("[data-word]").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#ticket-sheet")).to_be_visible()
    page.keyboard.press("Escape")

    page.keyboard.press("?")
    assert faults(page) == []
    page.get_by_label("Highlight words that trade").uncheck()
    page.get_by_label("Show abstracts in full").check()
    page.get_by_label("Use single-key shortcuts").uncheck()
    # With the later scripts held back, what shows is what the first paint would show.
    page.route(re.compile(r"/every-page\.js"), lambda route: route.abort())
    page.goto("/papers/cs.DC/")
    expect(page.locator("[data-word]").first).to_have_css("box-shadow", "none")
    expect(page.locator(".abstract").first).to_have_css("overflow-y", "visible")
    page.unroute_all()
    page.reload()
    page.keyboard.press("j")
    expect(page.locator("h3 a:focus")).to_have_count(0)
    assert page.context.cookies() == []
