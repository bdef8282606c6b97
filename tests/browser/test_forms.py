import time

import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import click_twice, sign_up
from tests.support.factories import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]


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
