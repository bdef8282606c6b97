import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SELECT = """([from, to]) => {
    const walker = document.createTreeWalker(document.querySelector(".abstract"), NodeFilter.SHOW_TEXT);
    while (!/[a-z]{3,}( [a-z]{3,}){4}/.test(walker.nextNode().data));
    const node = walker.currentNode, found = node.data.match(/\\b[a-z]{3,}( [a-z]{3,}){4}/);
    const words = found[0].split(" ").slice(0, to).join(" ");
    getSelection().setBaseAndExtent(node, found.index + from, node, found.index + words.length);
    return words;
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_example_is_charted_on_a_phone_and_a_point_leads_to_its_papers(open_page, scheme):
    page = open_page(viewport={"width": 360, "height": 800}, color_scheme=scheme)
    page.goto("/phrases/")
    page.locator(".phrase-examples a").first.click()
    page.get_by_text("Show the values").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(page).response["violations"] == []
    page.locator(".phrase-plot a[href] use").last.click()
    expect(page.locator(".card mark").first).to_be_visible()


def test_a_search_shows_a_small_chart_that_leads_to_the_large_one(page):
    page.goto("/search/?q=agent")
    page.locator(".phrase-link svg").click()
    expect(page.locator(".finding")).to_contain_text("“agent”")


def test_a_selection_keeps_its_hyphens_and_its_brackets(page):
    page.goto("/papers/")
    for words in "state-of-the-art performance", "generation (RAG)", "(2+1)-dimensional gravity":
        page.locator(".abstract").first.evaluate(
            "(node, words) => { node.textContent = words; getSelection().selectAllChildren(node) }", words
        )
        expect(page.locator("#phrase-offer")).to_have_text(f"Chart “{words}”")


@pytest.mark.parametrize("is_touch", [False, True])
def test_selecting_a_few_words_offers_their_chart(open_page, is_touch):
    page = open_page(has_touch=is_touch)
    page.goto("/papers/")
    offer = page.locator("#phrase-offer")
    words = page.evaluate(SELECT, [1, 2])
    expect(offer).to_have_text(f"Chart “{words}”")
    assert page.evaluate("getSelection().toString()") == words[1:]
    page.evaluate(SELECT, [0, 5])
    expect(offer).to_be_hidden()
    page.evaluate(SELECT, [0, 2])
    offer.tap() if is_touch else offer.click()
    expect(page.locator(".finding")).to_contain_text(f"“{words}”")
