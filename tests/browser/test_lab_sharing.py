import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, sign_up
from tests.support.chat_stand_in import SECRET, chat_stand_in
from tests.support.processes import serving

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture(scope="module")
def chat():
    with chat_stand_in() as server:
        yield server


@pytest.fixture(scope="module")
def site(data_dir, chat):
    with serving(data_dir, "--sample", PEERREV_CHAT_HOSTS=chat.host, PEERREV_LOG_LEVEL="debug") as url:
        yield url


def test_an_owner_shares_an_address_and_hears_how_her_test_messages_fared(open_page, chat, data_dir):
    page = open_page(permissions=["clipboard-read", "clipboard-write"], **PHONE)
    sign_up(page, then="/labs/")
    page.get_by_label("Name").fill("Quiet club")
    page.get_by_role("button", name="Make the lab").click()
    page.get_by_role("link", name="Sharing").click()

    agenda = page.locator("#agenda")
    agenda.get_by_role("button", name="Turn on").click()
    agenda.get_by_role("textbox").press("Enter")  # which must not turn it off
    agenda.get_by_role("button", name="Copy").click()
    expect(agenda.get_by_role("button", name="Copied")).to_be_visible()
    guest, address = open_page(), page.evaluate("navigator.clipboard.readText()")
    guest.goto(address)
    expect(guest.get_by_role("heading", name="Quiet club")).to_be_visible()

    page.get_by_role("link", name="Connect a channel").click()
    page.get_by_label("incoming webhook").fill(chat.address("discord"))
    page.get_by_role("button", name="Connect").click()
    chat.answers = [404]
    page.get_by_role("button", name="Send a test message").click()
    expect(page.get_by_text("is gone or closed (HTTP 404)")).to_be_visible()
    page.get_by_role("button", name="Send a test message").press("Enter")
    expect(page.get_by_text("The last post arrived")).to_be_visible()

    assert len(chat.received) == 2
    log = (data_dir / "serve.log").read_text()
    assert "test post of lab" in log
    assert not [secret for secret in (SECRET, address.split("/")[4], "Quiet club") if secret in log]
