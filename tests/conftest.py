import os

import pytest
from django.core.cache import caches
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from peerrev.moderation.moderators import appoint_admin
from peerrev.operations import database_triggers
from tests.support import factories
from tests.support.desk import new_moderator, signed_in
from tests.support.processes import CHROMIUM

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

NEEDS = {
    "browser": (CHROMIUM, "Chromium is not on PATH"),
    "postgres": (os.environ.get("TEST_DATABASE_URL"), "TEST_DATABASE_URL names no PostgreSQL server"),
    "redis": (os.environ.get("TEST_REDIS_URL"), "TEST_REDIS_URL names no Redis server"),
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_runtest_setup(item):
    marked = any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
    if (marked or "transactional_db" in item.fixturenames) and "committing_db" not in item.fixturenames:
        pytest.fail("Use the fixture committing_db, or PostgreSQL's triggers refuse the flush afterwards")
    for marker, (is_there, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not is_there:
            pytest.skip(reason)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped, which is not allowed here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _empty_caches():
    caches["default"].clear()
    caches["shared"].clear()


@pytest.fixture
def committing_db(transactional_db):
    """For tests with real commits. The flush afterwards needs the triggers gone, and puts them back."""
    yield
    database_triggers.drop()


# The cast: `owner` owns whatever a test is about, `other` is another user, and `client` is a visitor.


@pytest.fixture
def owner(db):
    return factories.user("owner")


@pytest.fixture
def other(db):
    return factories.user("other")


@pytest.fixture
def owner_client(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def owner_api(owner):
    return factories.api_client(owner)


@pytest.fixture
def agent(db):
    """An open market with the words agent (at 200), torus (at 100) and black hole (at 100)."""
    return factories.open_market()


@pytest.fixture
def moderator(db):
    return new_moderator("mo")


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return signed_in(moderator)


@pytest.fixture
def chief(db):
    user = factories.user("chief")
    appoint_admin(user=user)
    return user
