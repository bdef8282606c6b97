"""A real Chromium against a real `peerrev serve --sample`. Mark such tests `browser`.

With TEST_BROWSER=firefox it is Firefox, for the tests that are also marked `firefox`.
"""

import os
import shutil
import time

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.support.processes import CHROMIUM, peerrev, serving

expect.set_options(timeout=20_000)

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Its own background requests go to a port where nothing listens. It never uses a proxy for loopback.
ONLY_LOOPBACK = {"network.proxy.type": 1} | {
    f"network.proxy.{scheme}{part}": value
    for scheme in ("http", "ssl")
    for part, value in [("", "127.0.0.1"), ("_port", 9)]
}


@pytest.fixture(scope="session")
def sample_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    built = peerrev(folder, "audit", "--sample")
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def data_dir(sample_data, tmp_path_factory):
    return shutil.copytree(sample_data, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)


@pytest.fixture(scope="module")
def site(data_dir):
    """The address of a sample edition that the tests of one module share."""
    with serving(data_dir, "--sample") as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if os.environ.get("TEST_BROWSER") == "firefox":
            launched = playwright.firefox.launch(
                channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=ONLY_LOOPBACK
            )
        else:
            launched = playwright.chromium.launch(executable_path=CHROMIUM)
        yield launched
        launched.close()


def after_reading_a_notice(action):
    """Without scripts, buttons ignore the pointer just after a success, and Playwright cannot try again."""

    def act(locator, **options):
        locator.wait_for()
        if locator.page.locator(".notice.success").count():
            time.sleep(1)
        return action(locator, **options)

    return act


@pytest.fixture
def open_page(browser, site, monkeypatch):
    """Takes Playwright's context options. A script error, CSP violation or outside request fails a test."""
    contexts, faults = [], []

    def open_page(**options):
        if options.get("java_script_enabled") is False:
            for action in ("click", "tap", "hover"):
                monkeypatch.setattr(Locator, action, after_reading_a_notice(getattr(Locator, action)))
        contexts.append(browser.new_context(base_url=site, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((site, "data:")) or faults.append(sent.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
