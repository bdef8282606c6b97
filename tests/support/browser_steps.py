import time
import uuid

from playwright.sync_api import Error

from tests.support.factories import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def fill_in_sign_up(page):
    handle = f"reader-{uuid.uuid4().hex[:8]}"
    page.get_by_label("Handle").fill(handle)
    page.get_by_label("Email").fill(f"{handle}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign up", exact=True).click()
    return handle


def sign_up(page, then="/papers/cs.DC/"):
    page.goto(f"/accounts/signup/?next={then}")
    return fill_in_sign_up(page)


def click_twice(page, control, pause=400):
    """As a hand does: at one spot, whatever has come to be there by the second click."""
    control.scroll_into_view_if_needed()
    control.hover()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    time.sleep(pause / 1000)
    page.mouse.click(*spot)
    time.sleep(0.5)  # for a second request to show itself


def leave_by_script(page, script, *, until):
    """For pages in the back/forward cache, which Playwright's own Back and its locators lose.

    `until` is an expression that holds on the next page only.
    """
    try:
        page.evaluate(script)
    except Error as error:  # the next page may come first, and the script's answer then goes with the old one
        if "Execution context was destroyed" not in error.message:
            raise
    page.wait_for_function(f"() => document.readyState == 'complete' && ({until})")
