from datetime import datetime, timedelta

import pytest
import time_machine
from django.core.cache import caches
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts import outbox
from accounts.models import OutgoingMail
from market.opening import close_market
from papers.arxiv.progress import show
from papers.edition import go_live
from peerrev.core.redis_cache import ForgivingRedisCache
from peerrev.operations import tasks
from tests.support.processes import free_port


@pytest.fixture(autouse=True)
def _no_heartbeat_yet():
    caches["shared"].clear()


def health(client, **details):
    answer = client.get("/healthz", **details)
    assert answer.status_code == 200
    return answer.json()


def test_a_site_is_well_while_its_background_work_runs(client, agent):
    assert health(client)["background"] == {"alive": False, "last_ran_at": None}
    tasks.settle()
    report = health(client)
    assert (report["status"], report["database"], report["redis"]) == ("ok", "ok", "unused")
    assert report["market"]["state"] == "open"
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert health(client)["status"] == "degraded"


def test_it_says_how_far_behind_arxiv_the_site_is_but_not_why(client, agent):
    settled = datetime.fromisoformat(f"{health(client)['market']['settled_through']}T17:00Z")
    with time_machine.travel(settled):
        go_live()
    show(problem="no connection to proxy.internal")
    with time_machine.travel(settled + timedelta(days=7)):
        tasks.settle()
        report = health(client)
    assert (report["status"], report["arxiv"]["listings_behind"]) == ("degraded", 5)
    assert report["arxiv"]["failing"] and "internal" not in str(report)


def test_it_names_a_moderators_close_but_not_the_reason(client, agent):
    close_market(reason="Looking into Ada")
    assert health(client)["market"]["state"] == "halted"
    assert "Ada" not in str(health(client))


def test_a_probe_needs_neither_https_nor_the_sites_name(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/papers/").status_code == 301
    assert health(client, headers={"Host": "10.0.0.7:8000"})["database"] == "ok"


def test_without_redis_pages_are_served_and_the_report_says_so(client, agent, settings, monkeypatch):
    monkeypatch.setattr(ForgivingRedisCache, "next_try", 0)
    away = {
        "BACKEND": "peerrev.core.redis_cache.ForgivingRedisCache",
        "LOCATION": f"redis://127.0.0.1:{free_port()}",
    }
    settings.CACHES = {"default": away, "shared": away}
    assert client.get("/search/?q=agent").status_code == 200
    assert (health(client)["status"], health(client)["redis"]) == ("degraded", "down")


def test_robots_may_read_papers_but_not_search(client):
    rules = b"".join(client.get("/robots.txt").streaming_content).decode().splitlines()
    closed = tuple(rule.removeprefix("Disallow: ") for rule in rules if rule.startswith("Disallow: "))
    assert "/search/".startswith(closed)
    assert not any(page.startswith(closed) for page in ("/", "/papers/cs.DC/", "/paper/2511.00001/"))


def test_mail_that_cannot_be_sent_degrades_the_site(client, agent, owner, settings):
    assert health(client)["mail"] == "unused"
    settings.EMAIL_URL = "smtp://127.0.0.1:9"
    outbox.queue_mail(EmailMessage("Hello", "There", to=[owner.email]), user=owner)
    assert health(client)["mail"] == "ok"
    OutgoingMail.objects.update(failures=3)
    with time_machine.travel(timezone.now() + 2 * outbox.LONGEST_PAUSE):
        tasks.settle()
        assert (health(client)["status"], health(client)["mail"]) == ("degraded", "failing")
