"""A real Chromium against a real `peerrev serve --sample`. Mark such tests `browser`."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import CHROMIUM, peerrev, serving

expect.set_options(timeout=20_000)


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
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, site):
    """Takes Playwright's context options. A script error, CSP violation or outside request fails a test."""
    contexts, faults = [], []

    def open_page(**options):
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
