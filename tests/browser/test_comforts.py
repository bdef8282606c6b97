import pytest
from playwright.sync_api import expect

from papers.typesetting import typeset

pytestmark = pytest.mark.browser


def test_copying_an_abstract_gives_one_clean_line(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/papers/cs.DC/")
    page.locator(".abstract").first.evaluate(
        """(abstract, html) => { abstract.innerHTML = html; getSelection().selectAllChildren(abstract) }""",
        '<a data-word="agent">Agents</a> need ' + typeset(r"$\frac{d^2-1}{12} \le x_k$ steps.").html,
    )
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == "Agents need (d²−1)/12 ≤ x_k steps."


def test_back_returns_to_the_abstracts_that_were_open(page):
    page.goto("/papers/")
    card = page.locator("article:has(.all-authors)").first
    card.locator("summary").click()
    card.locator("h3 a").click()
    page.wait_for_url("**/paper/**")
    page.go_back()
    expect(card.locator(".all-authors")).to_be_visible()


def test_a_misspelt_word_leads_to_the_nearest(page):
    assert page.goto("/words/agnet/").status == 404
    page.get_by_role("main").get_by_role("link", name="agent", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("agent")
