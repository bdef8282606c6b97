"""A database that is away is not a fault in the code, and neither puts a secret in the log."""

import io
import logging
import os
from contextlib import contextmanager

import psycopg
import pytest
from django.db import connection, connections
from django.test import Client
from django.utils.module_loading import import_string

from peerrev.core import logs
from tests.support.processes import free_port


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    (console,) = [handler for handler in logging.root.handlers if handler.name == "console"]
    monkeypatch.setattr(console, "stream", io.StringIO())
    monkeypatch.setattr(console.filters[0], "next_outage_line", 0)
    return console.stream


@pytest.fixture
def web(db):
    return Client(raise_request_exception=False)


@contextmanager
def database_at(**changes):
    usual = connections["default"]
    engine = import_string(f"{(usual.settings_dict | changes)['ENGINE']}.base.DatabaseWrapper")
    connections["default"] = other = engine(usual.settings_dict | changes, alias="other")
    try:
        yield other
    finally:
        connections["default"] = usual
        other.close()
        if other.vendor == "postgresql":
            other.close_pool()


AWAY = {
    "postgresql": {
        "ENGINE": "peerrev.core.postgresql",
        "HOST": "127.0.0.1",
        "NAME": "peerrev",
        "PASSWORD": "hunter2",
        "CONN_MAX_AGE": 0,
        "OPTIONS": {"pool": True},
    },
    "sqlite": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/no/such/disk/site.sqlite3", "OPTIONS": {}},
}


@pytest.mark.parametrize("vendor", AWAY)
def test_without_its_database_the_site_asks_for_patience_and_then_recovers(web, log, vendor):
    with database_at(**AWAY[vendor], PORT=free_port()):
        page, api, probe = map(web.get, ["/papers/", "/api/v1/words/", "/healthz"])
        trade = web.post("/api/v1/trades/", headers={"Authorization": "Bearer pr_any"})
        assert web.get("/static/css/every-page.css").status_code == 200
    assert {(each.status_code, each["Retry-After"]) for each in (page, api, probe, trade)} == {(503, "5")}
    assert "Back shortly" in page.text and "every-page.css" in page.text
    assert api.json()["code"] == trade.json()["code"] == probe.json()["status"] == "unavailable"
    (line,) = log.getvalue().splitlines()
    assert "The database is not answering" in line and "hunter2" not in line
    assert web.get("/papers/").status_code == 200


@pytest.mark.postgres
def test_connections_that_died_in_the_pool_cost_no_request(db):
    pool = {"min_size": 8, "timeout": 5}
    with database_at(OPTIONS={"pool": pool, "application_name": "doomed"}) as other:
        other.pool.open(wait=True)
        with psycopg.connect(os.environ["TEST_DATABASE_URL"], dbname="postgres") as admin:
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE application_name = 'doomed' AND datname = %s",
                [other.settings_dict["NAME"]],
            )
        assert other.cursor().execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize(
    "address",
    [
        "/feeds/s3cret/atom/",
        "/feeds/s3cret/atom",
        "/digest/unsubscribe/s3cret/",
        "/accounts/password/reset/key/1-s3cret/",
        "/accounts/confirm-email/s3cret/",
        "/search/?q=s3cret",
    ],
)
def test_a_fault_is_logged_with_its_traceback_and_without_the_addresss_secret(web, log, monkeypatch, address):
    monkeypatch.setattr("papers.caching.current_edition", lambda: connection.cursor().execute("SELECT typo"))
    monkeypatch.setattr(logs, "SLOW_SECONDS", 0)
    answer = web.get(address)
    assert (answer.status_code, "Something went wrong" in answer.text) == (500, True)
    assert all(text in log.getvalue() for text in ("failed", "Traceback", "typo", " took "))
    assert "s3cret" not in log.getvalue()


def test_a_slow_request_is_named_on_one_line(web, log, monkeypatch):
    monkeypatch.setattr(logs, "SLOW_SECONDS", 0)
    web.get("/words/two%0Alines/")
    (line,) = log.getvalue().splitlines()
    assert r"GET '/words/two\nlines/' took" in line


def test_an_unknown_host_name_is_one_line_that_names_the_setting(web, log):
    assert web.get("/papers/", headers={"Host": "papers.example.org"}).status_code == 400
    (line,) = log.getvalue().splitlines()
    assert "papers.example.org" in line and "PEERREV_PUBLIC_URL" in line
