import re
from decimal import ROUND_HALF_UP, Decimal

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, fill_in_sign_up, sign_up
from tests.support.processes import peerrev

pytestmark = pytest.mark.browser


def all_of(url):
    page = httpx.get(url, trust_env=False).json()
    return page["results"] + (all_of(page["next"]) if page["next"] else [])


def shown(amount):
    return f"{Decimal(amount).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


@pytest.mark.firefox
def test_a_newcomer_signs_up_watches_buys_a_word_and_is_paid(page, site, data_dir):
    sign_up(page)
    page.get_by_role("button", name="Watch Distributed Computing").click()
    expect(page.locator("#watching")).to_contain_text("Distributed Computing")

    highlight = page.locator("[data-word]").first
    word = highlight.get_attribute("data-word")
    highlight.click()
    page.locator("#sheet-shares").fill("12")
    page.locator("#sheet-buy").click()
    expect(page.locator("#ticket-sheet")).to_contain_text("Bought 12 shares")
    expect(highlight).to_have_attribute("data-held", "")
    expect(page.locator("#portfolio-margin")).to_contain_text(word)
    price = Decimal(httpx.get(f"{site}/api/v1/words/{word}/", trust_env=False).json()["price"])

    page.get_by_role("button", name="Publish the next listing").click()
    expect(page.get_by_role("status").first).to_contain_text("prices have moved")

    # Work out the settlement again from what a reader can see.
    papers = all_of(f"{site}/api/v1/papers/?limit=200")
    today = [paper for paper in papers if paper["day"] == papers[0]["day"]]
    page.goto(f"/papers/{today[0]['day']}/")
    used_by = page.locator(f"article:has([data-word='{word}'])").count()
    assert used_by > 0
    page.goto("/portfolio/")
    holding = page.get_by_role("row").filter(has_text=word).first
    expect(holding).to_contain_text(shown(price + (1000 * used_by - price * len(today)) / len(papers)))
    expect(holding).to_contain_text("+" + shown(Decimal(12 * 40 * used_by) / len(papers)))
    assert peerrev(data_dir, "audit", "--sample").returncode == 0


def test_a_visitor_on_a_phone_returns_to_their_ticket_after_signing_up(open_page):
    page = open_page(**PHONE)
    page.goto("/papers/cs.DC/")
    page.locator("[data-word]").first.tap()
    page.locator("#sheet-shares").fill("7")
    sheet = page.locator("#ticket-sheet").bounding_box()
    assert (sheet["width"], round(sheet["y"] + sheet["height"])) == (360, 740)
    page.get_by_role("button", name="Sign up to buy").tap()
    fill_in_sign_up(page)
    expect(page).to_have_url(re.compile("/papers/cs.DC/$"))
    expect(page.locator("#sheet-shares")).to_have_value("7")
    page.locator("#sheet-buy").tap()
    expect(page.locator("#ticket-sheet")).to_contain_text("Bought 7 shares")


def test_the_same_works_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/papers/cs.DC/")
    page.locator("[data-word]").first.click()
    page.locator("#page-shares").fill("3")
    page.get_by_role("button", name="Sign up to buy").click()
    fill_in_sign_up(page)
    page.locator("#page-buy").click()
    expect(page.locator("main")).to_contain_text("Bought 3 shares")


@pytest.mark.firefox
def test_an_expired_sign_in_leads_to_the_sign_in_page_and_a_failure_is_shown(page):
    sign_up(page)
    page.route("**/ticket/*", lambda route: route.abort())
    page.locator("[data-word]").first.click()
    expect(page.locator("#failure")).to_contain_text("did not answer")
    page.context.clear_cookies(name="sample_sessionid")
    page.locator("#watch").click()
    expect(page).to_have_url(re.compile(r"/accounts/login/\?next=/papers/cs.DC/"))
