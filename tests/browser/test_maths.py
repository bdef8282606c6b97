import pytest

from papers.typesetting import typeset

pytestmark = [pytest.mark.browser, pytest.mark.firefox]

LONG = "+".join("abcdefghijklmnopqrstuvw")


@pytest.fixture
def show(open_page):
    """Puts some text in place of an abstract, on a phone."""
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto("/papers/")
    page.goto(page.locator("article h3 a").first.get_attribute("href"))

    def show(text):
        page.locator(".abstract").first.evaluate("(p, html) => p.innerHTML = html", typeset(text).html)
        page.evaluate("document.fonts.load('1em \"STIX Two Math, swapped in\"').then(() => null)")
        return page

    return show


def test_a_long_formula_beside_punctuation_stays_within_the_page(show):
    page = show(f"We bound (${LONG} = x$), and go on.")
    assert page.evaluate(
        "[...document.querySelectorAll('.abstract mi')].every(mi => mi.getBoundingClientRect().right < 360)"
    )
    page = show(rf"Wide $\frac{{{LONG}+{LONG}}}{{2}}$, then.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_prime_stands_beside_its_letter_and_not_above_it(show):
    page = show("The $Z'$ boson.")
    letter, prime = (
        page.locator(f".abstract {tag}").first.evaluate("(e) => e.getBoundingClientRect().top")
        for tag in ("mi", "mo")
    )
    assert abs(letter - prime) < 4
