import uuid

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
