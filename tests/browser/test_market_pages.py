import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_how_it_works_fits_a_laptop_s_screen_with_calls_in_it(open_page):
    page = open_page(viewport={"width": 1366, "height": 768})
    page.goto("/how-it-works/")
    for last in ("make a call", "Sign up to play"):
        expect(page.get_by_role("main").get_by_role("link", name=last)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("row").last).to_be_in_viewport(ratio=0.9)
