import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.mark.firefox
def test_a_player_spends_an_amount_leaves_orders_and_finds_them_in_the_portfolio(open_page):
    page = open_page(**PHONE)
    sign_up(page)
    page.locator("a[data-word]").first.click()
    sheet = page.locator("#ticket-sheet")
    sheet.get_by_text("More options").click()
    sheet.get_by_label("By amount").check()
    sheet.get_by_role("textbox", name="Credits", exact=True).fill("2,000")
    expect(sheet.locator(".quote")).to_contain_text("Buys")
    sheet.get_by_role("button", name="Buy", exact=True).click()
    expect(sheet).to_contain_text("Bought")

    for limit, button in [("0.01", "Sell at my limit"), ("1", "Buy at my limit")]:
        sheet.get_by_label("All", exact=True).check()
        sheet.get_by_label("Limit price").fill(limit)
        sheet.get_by_role("button", name=button).click()
        expect(sheet).to_contain_text(f"Placed an order to {button.split()[0].lower()}")

    page.goto("/portfolio/")
    page.get_by_role("button", name="Publish").click()
    orders = page.locator("#orders")
    expect(orders).to_contain_text("Filled")
    expect(orders).to_contain_text("Not filled at the last opening")
    orders.get_by_role("button", name="Cancel").click()
    expect(orders.get_by_role("status")).to_be_focused()
    expect(orders).to_contain_text("Cancelled your order")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_after_a_trade_refreshes_the_market_escape_returns_to_its_row(page):
    sign_up(page)
    page.goto("/market/")
    link = page.locator("table [data-ticket]").first
    word, before = link.get_attribute("data-ticket"), link.element_handle()
    link.click()
    page.locator("#sheet-buy").click()
    before.wait_for_element_state("hidden")
    page.keyboard.press("Escape")
    expect(page.locator(":focus")).to_have_attribute("data-ticket", word)
