import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, fill_in_sign_up, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SELECT = """(words) => {
    const walker = document.createTreeWalker(document.querySelector(".abstract"), NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const node = walker.currentNode, start = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def expect_accessible(page):
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_a_visitor_on_a_phone_calls_selected_words_signs_up_and_sees_the_result(open_page):
    page = open_page(color_scheme="dark", **PHONE)
    page.goto('/search/?q=abs:"world model"')
    page.locator("article h3 a").first.tap()
    page.wait_for_url(re.compile("/paper/"))
    page.evaluate(SELECT, "world model")
    page.get_by_role("link", name="Call it").tap()
    page.get_by_label("Stake").fill("80")
    expect_accessible(page)
    page.get_by_role("button", name="Over").tap()
    fill_in_sign_up(page)
    expect(page.get_by_label("Stake")).to_have_value("80")
    page.get_by_role("button", name="Over").tap()
    expect(page.locator(".lede")).to_contain_text("You staked 80 credits that more than")

    page.get_by_role("button", name="Skip to your call’s result").tap()
    expect(page.locator(".call-sentence")).to_contain_text("Right: it came to")
    page.locator("summary.call-step").first.tap()
    expect(page.locator(".call-steps a").first).to_be_visible()
    expect_accessible(page)
    page.goto("/calls/")
    expect(page.locator("main")).to_contain_text("Right 1 of 1.")
    expect_accessible(page)
    page.get_by_role("link", name="The best callers").tap()
    expect(page.locator(".ranking")).to_contain_text("sample player")
    expect_accessible(page)


def test_your_papers_offers_three_calls_and_enter_chooses_no_side(page):
    sign_up(page)
    page.locator("#watch").click()
    expect(page.locator("#watching")).to_contain_text("Distributed Computing")
    page.goto("/")
    page.locator("#calls-margin").scroll_into_view_if_needed()
    offers = page.locator("#calls-margin .row a")
    expect(offers).to_have_count(3)
    offers.first.click()
    page.get_by_label("Stake").press("Enter")
    expect(page.locator("#refusal")).to_have_text("Press Over or Under.")
    expect_accessible(page)


def test_a_call_is_two_taps_from_a_chart_a_search_and_a_word_s_ticket(open_page):
    page = open_page(**PHONE)
    sign_up(page)
    for start, link, phrase in [
        ("/phrases/?q=benchmark", "Call it", "benchmark"),
        ("/search/?q=memory", "Call it", "memory"),
        ("/words/agent/", "call it over or under", "agent"),
    ]:
        page.goto(start)
        page.get_by_role("link", name=link).tap()
        page.get_by_role("button", name="Under").tap()
        expect(page.locator("h1")).to_contain_text(f"“{phrase}”: under")
    expect_accessible(page)
    for address, shown in [("/calls/", "Your open calls"), ("/calls/new/?q=phlogiston", "too rare to call")]:
        page.goto(address)
        expect(page.locator("main")).to_contain_text(shown)
        expect_accessible(page)
