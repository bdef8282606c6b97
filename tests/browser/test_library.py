import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import sign_up

pytestmark = pytest.mark.browser


def test_a_reader_cites_and_saves_in_place_and_is_asked_before_a_note_is_lost(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    sign_up(page)
    card = page.locator("article[data-paper]").nth(1)
    address, paper = page.url, card.get_attribute("data-paper")

    card.locator("[data-action=cite]").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"@misc{{invented-{paper},")
    page.keyboard.press("Escape")
    expect(card.locator("[data-action=cite]")).to_be_focused()

    save = card.locator("[data-action=save]")
    for label in ("Saved", "Save", "Saved"):
        save.click()
        expect(save).to_have_text(label)
    assert page.url == address

    page.goto("/library/")
    page.get_by_text("Add a note").click()
    page.get_by_label("Your note on").fill("For Tuesday")
    page.get_by_role("button", name="Keep the note").click()
    expect(page.locator(".note-text")).to_have_text("For Tuesday")
    page.locator("[data-action=save]").click()
    page.get_by_role("button", name="Remove it and the note").click()
    expect(page.get_by_text("Your library is empty")).to_be_visible()
