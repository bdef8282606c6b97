import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, click_twice, sign_up
from tests.support.factories import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def moved(link, box, href=None):
    """To where a button is about to appear."""
    move = """(link, [{ x, y, width, height }, href]) => {
        const [left, top, wide, high] = [x, y, width, height].map((length) => `${length}px`);
        Object.assign(link.style, { position: "fixed", zIndex: 1, left, top, width: wide, height: high });
        link.href = href ?? link.href;
        document.body.append(Object.assign(link, { id: "moved" }));
    }"""
    link.evaluate(move, [box, href])
    return link.page.locator("#moved")


def make_token(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Make the token").click()
    expect(page.locator("form.setting", has_text=name)).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_makes_one_token_and_revokes_one(open_page, scripts):
    page = open_page(java_script_enabled=scripts)
    sign_up(page, then="/accounts/tokens/")
    page.get_by_label("Name").fill("first")
    click_twice(page, page.get_by_role("button", name="Make the token"), pause=30)
    expect(page.locator("form.setting")).to_have_count(1)
    expect(page.locator("main .notice code")).to_have_count(1)

    make_token(page, "second")
    make_token(page, "third")
    page.goto("/accounts/tokens/")
    page.get_by_role("button", name="Revoke").first.click()  # so that the next answer keeps the layout
    expect(page.get_by_role("status").first).to_contain_text("“third” no longer works")
    time.sleep(1)
    click_twice(page, page.get_by_role("button", name="Revoke").first)
    expect(page.get_by_role("status").first).to_contain_text("“second” no longer works")
    expect(page.locator("form.setting")).to_have_count(1)


@pytest.mark.parametrize("signs_in_again", [False, True])
def test_a_report_outlives_its_session(page, signs_in_again):
    def sign_in(tab):
        tab.get_by_label("Handle or email").fill(handle)
        tab.get_by_label("Password").fill(PASSWORD)
        with tab.expect_navigation():
            tab.get_by_role("button", name="Sign in", exact=True).click()

    handle = sign_up(page, then="/report/word/agent/")
    page.get_by_label("Something else").check()
    page.get_by_label("What should the moderators know?").fill("Two lines,\n<b>typed</b> with care.")
    page.context.clear_cookies(name="sample_sessionid")
    if signs_in_again:
        other_tab = page.context.new_page()
        other_tab.goto("/accounts/login/")
        sign_in(other_tab)
    page.locator("main button.primary").click()
    if not signs_in_again:
        expect(page.get_by_role("status").first).to_contain_text("Your form is kept")
        sign_in(page)

    expect(page.get_by_label("Text")).to_have_value("Two lines,\n<b>typed</b> with care.")
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_role("status").first).to_contain_text("A moderator will look")
    page.goto("/report/word/agent/")
    expect(page.locator("textarea")).to_have_value("Two lines,\n<b>typed</b> with care.")


def test_a_double_click_that_opens_a_calls_ticket_stakes_nothing(open_page):
    page = open_page(**PHONE)
    sign_up(page, then=reverse("call-ticket", query={"q": "agent"}))
    over, ticket = page.get_by_role("button", name="Over").bounding_box(), page.url
    page.goto("/calls/")
    click_twice(page, moved(page.locator("main a").first, over, href=ticket))
    expect(page.get_by_role("button", name="Over")).to_be_visible()
    page.get_by_role("button", name="Over").click()
    expect(page.locator(".lede")).to_contain_text("You staked")


def test_a_double_click_that_opens_a_words_ticket_buys_nothing(open_page):
    page = open_page(**PHONE)
    sign_up(page, then="/papers/")
    word, buy = page.locator("a[data-word]").first, page.locator("#ticket-sheet button", has_text="Buy").first
    word.click()
    buy.click(trial=True)
    spot = buy.bounding_box()
    page.reload()
    click_twice(page, moved(word, spot))
    expect(buy).to_be_visible()
    assert "Bought" not in page.locator("#ticket-sheet").inner_text()


def test_the_interests_page_asks_before_it_drops_typed_words(page):
    sign_up(page, then="/interests/")
    box, asked = page.get_by_label("A few words"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    box.fill("world models")
    page.get_by_role("button", name="Add this interest").click()
    expect(page.locator("section.interest")).to_have_count(1)
    box.fill("dark matter")
    page.get_by_role("button", name="Pause").click(no_wait_after=True)
    expect(box).to_have_value("dark matter")
    assert asked == ["beforeunload"]


@pytest.mark.parametrize("opener", ["[data-action=cite]", "a[data-word]"])
def test_a_double_click_that_closes_a_dialog_presses_nothing_beneath_it(open_page, opener):
    page = open_page()
    page.goto("/papers/")
    page.locator(opener).locator("visible=true").first.click()
    page.evaluate("window.beneath = 0")
    page.evaluate("addEventListener('click', ({ target }) => { beneath += !target.closest('dialog') })")
    click_twice(page, page.get_by_role("dialog").get_by_role("button", name="Close"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.evaluate("window.beneath") == 0
