"""Accounts on real processes: `serve` alone on SQLite, and Compose's commands on PostgreSQL and Redis."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest
from lxml import html

from tests.support.accounts import NEW_PASSWORD, code_for
from tests.support.factories import PASSWORD
from tests.support.mail_server import mail_server
from tests.support.processes import ROOT
from tests.support.services import PATIENCE, own_site, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Session.login_data")]


class Browser(httpx.Client):
    """Each request has a connection of its own, so that it may reach any web process."""

    def __init__(self, site, **headers):
        headers |= {"Connection": "close"}
        super().__init__(
            base_url=site.url, headers=headers, follow_redirects=True, trust_env=False, timeout=PATIENCE
        )

    def fill(self, path, **fields):
        """Opens the page, and returns a function that sends its last form."""
        page = self.get(path)
        form = html.fromstring(page.text).xpath("//main//form[not(@id)]")[-1]
        return partial(self.post, page.url.join(form.action or ""), data=dict(form.form_values()) | fields)

    def submit(self, path, **fields):
        return self.fill(path, **fields)()

    def is_signed_in(self):
        return self.get("/accounts/settings/").url.path == "/accounts/settings/"


@pytest.fixture
def mail(tmp_path):
    with mail_server(tmp_path) as server:
        yield server


@pytest.fixture
def absent_arxiv():
    """A port of this test's own that refuses connections, since beat follows arXiv whatever `serve` does."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def site(request, tmp_path, mail, absent_arxiv):
    variables = {
        "PEERREV_ARXIV_RSS_URL": absent_arxiv,
        "PEERREV_ARXIV_OAI_URL": absent_arxiv,
        "EMAIL_URL": mail.url,
        "SSL_CERT_FILE": mail.authority,
        "PEERREV_MAIL_FROM": "Papers <papers@example.org>",
        "PEERREV_SIGNUP": "example.org",
        "PYTHONPATH": str(ROOT / "tests/support/shifted_clock"),
        "CLOCK_SHIFT": "0",
    }
    with own_site(tmp_path, deployed=request.param == "deployed", **variables) as site:
        site.variables["PEERREV_PUBLIC_URL"] = site.url
        site.web.command += [] if site.redis else ["--offline", "--workers", "1"]
        del site.background[1:-1]  # one worker, so that there are no more processes than Compose starts
        site.start()
        yield site
        print(site.logs())  # shown if the test fails
        assert "Traceback" not in site.logs()


def text_of_mail(mail, address, subject):
    def arrived():
        return [each for each in mail.messages if each["To"] == address and subject in each["Subject"]]

    return wait_until(arrived, f"“{subject}” reaches {address}")[-1].get_content()


def link(mail, address, subject):
    return re.search(r"http://\S+/accounts/\S+", text_of_mail(mail, address, subject))[0]


def sign_up(browser, handle):
    return browser.submit(
        "/accounts/signup/", username=handle, email=f"{handle}@example.org", password1=PASSWORD
    )


def at_once(send):
    with ThreadPoolExecutor(2) as pool:
        return [page.text for page in pool.map(lambda _: send(), range(2))]


@pytest.mark.parametrize("site", ["one machine", "deployed"], indirect=True)
def test_a_mail_server_that_hangs_holds_up_no_page_and_no_job_and_a_crash_loses_no_mail(site, mail):
    def last_settling():
        return site.health()["background"]["last_ran_at"]

    mail.hangs, handles = True, [f"reader{number}" for number in range(5)]
    for handle in handles:
        assert "Check your mail" in sign_up(Browser(site), handle).text
    wait_until(lambda: mail.kept_waiting, "the mail server is asked")
    before = last_settling()
    wait_until(lambda: last_settling() != before, "another job has run", every=0.5)
    assert mail.messages == []

    for process in (site.web, *site.background, *filter(None, [site.redis])):
        process.kill()
    if site.redis:
        site.redis.start()
    mail.hangs, site.variables["CLOCK_SHIFT"] = False, "300"  # past the claim of the sender that died
    site.start()
    wait_until(lambda: len(mail.messages) >= len(handles), "all mail has arrived")
    assert sorted(each["To"] for each in mail.messages) == [f"{handle}@example.org" for handle in handles]


@pytest.mark.parametrize("site", ["deployed"], indirect=True)
def test_an_account_from_signing_up_to_leaving(site, mail):
    ada, thief = Browser(site), Browser(site)
    sign_up(ada, "ada")
    assert len(site.web.children()) == 2
    ada.submit(link(mail, "ada@example.org", "Confirm"))
    assert ada.is_signed_in()

    pages = at_once(ada.fill("/accounts/tokens/", name="bot"))
    first, second = (re.search(r"pr_[\w-]{43}", page)[0] for page in pages)
    bot = Browser(site, Authorization=f"Bearer {first}")
    assert first == second and bot.get("/api/v1/me/").status_code == 200

    thief.submit("/accounts/login/", login="ada", password=PASSWORD)
    thief.submit("/accounts/email/", email="thief@example.org", password=PASSWORD)
    take = thief.fill(link(mail, "thief@example.org", "Confirm"))
    assert "thief@example.org" in text_of_mail(mail, "ada@example.org", "A change")
    ada.submit("/accounts/password/reset/", email="ada@example.org")
    ada.submit(link(mail, "ada@example.org", "Reset"), **NEW_PASSWORD)
    assert "no longer works" in take().text
    assert (ada.is_signed_in(), thief.is_signed_in(), bot.get("/api/v1/me/").status_code) == (
        True,
        False,
        401,
    )

    password = NEW_PASSWORD["password1"]
    ada.submit("/accounts/email/", email="lovelace@example.org", password=password)
    pages = at_once(ada.fill(link(mail, "lovelace@example.org", "Confirm")))
    assert all("Not found" not in page for page in pages)
    assert "Yours is lovelace@example.org" in ada.get("/accounts/email/").text

    key = re.search(
        r'class="secret">(\w+)', ada.submit("/accounts/2fa/totp/activate/", password=password).text
    )[1]
    codes = re.findall(r"<code>(\d{8})<", ada.submit("/accounts/2fa/totp/activate/", code=code_for(key)).text)
    later = Browser(site)
    later.submit("/accounts/login/", login="lovelace@example.org", password=password)
    assert not later.is_signed_in()
    later.submit("/accounts/2fa/authenticate/", code=codes[0])
    assert later.is_signed_in()

    hosts = ["localhost", "127.0.0.1", "localhost:1", "[::1]", "localhost:2", "127.0.0.1:3"]
    pages = [
        Browser(site, Host=host).submit("/accounts/login/", login="ada", password="guess") for host in hosts
    ]
    assert ["too many wrong" in page.text for page in pages] == [False] * 5 + [True]

    assert ada.submit("/accounts/export/").json()["account"]["email"] == "lovelace@example.org"
    assert "has been deleted" in ada.submit("/accounts/delete/", password=password).text
    assert not later.is_signed_in()
