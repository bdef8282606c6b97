"""The ticket, orders and proposals as people use them: clicking twice, and going Back."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, fill_in_sign_up, leave_by_script, sign_up
from tests.support.processes import CHROMIUM

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PAUSE = 400  # milliseconds
WORD = "/words/cache/"
MANNERS = {
    "desktop": {},
    "phone": PHONE,
    "no scripts": {"java_script_enabled": False},
    "phone, no scripts": PHONE | {"java_script_enabled": False},
}


def traded(page):
    """The shares of each trade, oldest first."""
    rows = csv.DictReader(page.request.get("/portfolio/statement.csv").text().splitlines())
    return [int(row["shares"]) for row in rows if row["shares"]]


def click_twice(page, button):
    """At one spot, whatever has come to be there."""
    button.click(trial=True)
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 12, box["y"] + box["height"] / 2)
        page.wait_for_timeout(PAUSE)
    page.wait_for_timeout(2 * PAUSE)
    return box


def type_order(page, ticket, has_scripts, **typed):
    if "limit" in typed and not ticket.get_by_label("Limit price").is_visible():
        ticket.get_by_text("More options").click()
    for name, text in typed.items():
        ticket.locator(f"[name={name}]").fill(text)
    if not has_scripts:
        with page.expect_navigation():
            ticket.get_by_role("button", name="Update the quote").click()
    expect(ticket.locator("[name=quoted_buy]")).to_have_value(re.compile(f"^{typed['shares']} at"))


@pytest.mark.parametrize("manner", MANNERS)
def test_two_clicks_or_two_enters_are_one_action(open_page, manner):
    page, has_scripts = open_page(**MANNERS[manner]), "no scripts" not in manner
    sign_up(page)
    page.locator("a[data-word=cache]").first.click()
    ticket = page.locator(".ticket")

    for name, typed, receipt in [
        ("Buy", {"shares": "10"}, "Bought 10 shares"),
        ("Sell", {"shares": "2"}, "Sold 2 shares"),
        ("Sell at my limit", {"shares": "3", "limit": "900"}, "Placed an order to sell 3"),
        ("Buy at my limit", {"shares": "4", "limit": "1"}, "Placed an order to buy 4"),
    ]:
        type_order(page, ticket, has_scripts, **typed)
        button = ticket.get_by_role("button", name=name)
        place = click_twice(page, button)
        expect(page.get_by_role("status").filter(has_text=receipt)).to_be_in_viewport()
        if has_scripts:
            assert button.bounding_box() == pytest.approx(place, abs=1)

    type_order(page, ticket, has_scripts, shares="5", limit="")
    ticket.locator("[name=shares]").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        page.wait_for_timeout(PAUSE)
    expect(page.get_by_role("status").filter(has_text="Bought 5 shares")).to_be_visible()

    page.goto("/portfolio/")
    click_twice(page, page.get_by_role("button", name="Cancel").first)
    expect(page.get_by_role("status").filter(has_text="Cancelled your order to sell")).to_be_visible()
    assert traded(page) == [10, -2, 5]
    page.reload()
    expect(page.locator("#orders .row")).to_have_text(
        [re.compile("Buy 4.*Lapses", re.S), re.compile("Cancelled")]
    )


@pytest.mark.parametrize("manner", ["desktop", "phone, no scripts"])
def test_two_clicks_propose_once_and_withdraw_one_proposal(open_page, manner):
    page = open_page(**MANNERS[manner])
    sign_up(page)
    for word in ("method", "result"):
        page.goto(f"/market/propose/?word={word}")
        page.get_by_label("Other forms").fill(f"{word}s")
        click_twice(page, page.get_by_role("button", name="Propose"))
        expect(page.locator(".notice.success")).to_contain_text(f"You have proposed “{word}”, with {word}s")
    page.reload()
    click_twice(page, page.get_by_role("button", name="Withdraw method"))
    expect(page.locator(".notice.success")).to_contain_text("You have withdrawn “method”")
    expect(page.locator(".entries .tag")).to_have_text(["Waiting for a moderator", "Withdrawn"])
    page.get_by_role("button", name="Withdraw result").click()  # which frees the word for the next case
    expect(page.locator(".notice.success")).to_contain_text("You have withdrawn “result”")


def test_a_press_that_outruns_the_quote_waits_for_it_unless_the_price_has_moved(page):
    sign_up(page, then=WORD)
    page.locator("#page-shares").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator(".ticket")).to_contain_text("Bought 7 shares")

    other_tab = page.context.new_page()
    other_tab.goto(WORD)
    other_tab.locator("#page-buy").click()
    expect(other_tab.locator(".ticket")).to_contain_text("Bought 10 shares")
    page.locator("#page-shares").fill("8")
    page.keyboard.press("Enter")
    expect(page.locator(".ticket")).to_contain_text("Nothing was done yet")
    assert traded(page) == [7, 10]


def test_a_ticket_answers_from_the_moment_that_it_is_shown(page):
    sign_up(page, then=WORD)
    page.evaluate(
        """new MutationObserver((_, observer) => {
            if (!document.querySelector('.ticket .success')) return;
            observer.disconnect();
            document.querySelector('.ticket [value=all]').click();
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    page.locator("#page-buy").click()
    expect(page.locator(".quote")).to_contain_text("Buys")


@pytest.mark.parametrize("keeps_pages", [False, True], ids=["without the cache", "with the cache"])
@pytest.mark.parametrize("path", [WORD, "/papers/cs.DC/"])
def test_after_back_a_ticket_does_what_it_shows(browser, site, keeps_pages, path):
    def leave_and_go_back():
        page.evaluate("window.wasKept = true")
        page.get_by_role("link", name="Portfolio", exact=True).dispatch_event("click")
        page.wait_for_url("**/portfolio/")
        leave_by_script(page, "history.back()", until=f"location.pathname == '{path}'")
        if path != WORD:  # which is not stored
            assert page.evaluate("!!window.wasKept") == keeps_pages
        open_ticket()

    def open_ticket():
        if not page.evaluate("!!document.querySelector('.ticket')?.checkVisibility()"):
            page.evaluate("document.querySelector('a[data-word=cache]').click()")
        page.wait_for_function("() => document.querySelector('.ticket')?.checkVisibility()")

    def buy_and_compare():
        quoted = re.search(
            r"([\d,]+\.\d\d), with the", page.evaluate("document.querySelector('.quote').innerText")
        )[1]
        before = len(traded(page))
        page.evaluate("document.querySelector('.ticket [value=buy]').click()")
        page.wait_for_function(
            f"() => document.querySelector('.ticket .success')?.innerText.includes('{quoted}')"
        )
        assert len(traded(page)) == before + 1

    unwanted = ["--disable-back-forward-cache"] if keeps_pages else []
    with browser.browser_type.launch(executable_path=CHROMIUM, ignore_default_args=unwanted) as chromium:
        page = chromium.new_page(base_url=site)
        sign_up(page, then=path)
        open_ticket()
        buy_and_compare()
        leave_and_go_back()
        buy_and_compare()
        page.evaluate("document.querySelector('.ticket [value=all]').click()")
        page.wait_for_function("() => document.querySelector('.quote').innerText.includes('Buys')")
        leave_and_go_back()
        buy_and_compare()


def test_signing_up_from_the_front_page_returns_to_the_paper_and_its_ticket(page):
    page.goto("/")
    card = page.locator("[data-paper]:has([data-word])").first
    paper = card.get_attribute("data-paper")
    card.locator("[data-word]").first.click()
    page.locator("#sheet-shares").fill("7")
    page.get_by_role("button", name="Sign up to buy").click()
    fill_in_sign_up(page)
    expect(page.locator(f"[data-paper='{paper}'] [aria-expanded=true]")).to_be_visible()
    expect(page.locator("#sheet-shares")).to_have_value("7")
