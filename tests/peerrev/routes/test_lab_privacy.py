"""Away from its own routes a lab leaves no trace, and the checks for one can fail."""

import gzip
import logging
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from django.core.cache import caches
from django.http import HttpResponse

from papers import caching
from papers.edition import expire_pages
from peerrev.labs.chat import queueing, sending, webhooks
from peerrev.labs.models import Lab
from peerrev.labs.sharing import mailing, subscriptions
from tests.peerrev.routes.expectations import EXPECTATIONS
from tests.peerrev.routes.labs_leaks import watching
from tests.peerrev.routes.labs_scene import NAME, SAID, all_of, likeness, stage
from tests.peerrev.routes.test_every_route import furnish
from tests.support.chat_stand_in import chat_stand_in
from tests.support.labs import found_lab, held_paper
from tests.support.processes import peerrev, serving

NOON = datetime(2025, 3, 4, 12, tzinfo=UTC)  # the lab meets tomorrow morning
SEARCHES = [
    *("/search/?q={}", "/search/atom/?q={}", "/phrases/?q={}", "/api/v1/search/?q={}", "/library/?q={}"),
    *("/admin/papers/paper/?q={}", "/admin/accounts/user/?q={}", "/admin/accounts/moderationentry/?q={}"),
]


@pytest.mark.slow
def test_the_rest_of_the_site_is_the_same_to_outsiders_as_without_the_lab(
    agent, owner, other, settings, time_machine
):
    time_machine.move_to(NOON, tick=False)
    settings.RATE_LIMIT_SCALE, settings.CHAT_HOSTS = 1000, ["127.0.0.1:9"]  # nothing here posts to it
    names = furnish(owner, other, agent)
    scene = stage(names["paper"], "127.0.0.1:9")
    found_lab("a-removed", "Her own")  # so that her cards have room for labs
    pages = [template.format(**names) for method, template, *_ in EXPECTATIONS if method == "GET"]
    pages += ["/players/colleague/", "/paper/2501.00001/", f"/admin/accounts/user/{scene.owner.user_id}/"]
    searches = [search.format(word) for search in SEARCHES for word in (NAME, SAID)]
    pages = [address for address in pages if "schema" not in address]  # slow, and read from the code alone

    def answers(addresses):
        return {
            (role, address): likeness(scene.ask(role, "GET", address, None))
            for address in addresses
            for role in (["moderator"] if address.startswith("/admin/") else ["visitor", "removed"])
        }

    with watching() as watch:
        # A member goes first, so that whatever is cached was made for her.
        hers = {address: scene.ask("member", "GET", address, None) for address in pages}
        while_it_exists = answers(pages)
    while_it_exists |= answers(searches)  # unwatched, since a search is cached under what its asker typed
    assert "Suggested in your lab" in all_of(hers["/papers/"])
    assert all("private" in answer["Cache-Control"] for answer in hers.values())
    assert watch.leaks([*scene.canaries, "Suggested in"]) == []
    Lab.objects.get(pk=scene.owner.lab_id).delete()
    expire_pages()
    without_it = answers(pages + searches)
    assert [each for each in without_it if without_it[each] != while_it_exists[each]] == []


def test_background_work_logs_and_caches_nothing_of_a_lab(committing_db, settings, time_machine):
    time_machine.move_to(NOON, tick=False)
    settings.EMAIL_URL = "smtp://127.0.0.1:9"  # the mail is only queued
    with chat_stand_in() as chat:
        settings.CHAT_HOSTS, chat.answers = [chat.host], [429, 500, "hang_up", 404]
        scene = stage(held_paper(), chat.host)
        scene.owner.user.emailaddress_set.update(verified=True)
        subscriptions.set_mail(member=scene.owner, is_wanted=True)
        with watching() as watch:
            mailing.mail_due_agendas()
            queueing.queue_due_posts()
            for _ in range(5):
                webhooks.send_test(member=scene.owner)
                for thread in sending.start_due_posts():
                    thread.join()
                time_machine.shift(timedelta(seconds=40))
    assert not chat.answers and any(NAME in text for text in chat.texts())
    assert scene.owner.user.outgoing_mail.exists() and "failed" in watch.log.getvalue()
    assert watch.leaks(scene.canaries) == []


@pytest.mark.slow
def test_a_real_server_prints_nothing_of_a_lab_even_for_debugging(tmp_path):
    token = peerrev(tmp_path, "create_player", "olive").stdout.split()[-1]
    with (
        serving(tmp_path, "--offline", PEERREV_LOG_LEVEL="debug") as url,
        httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as web,
    ):
        lab = web.post("/api/v1/labs/", json={"name": NAME}).json()
        web.post(f"/api/v1/labs/{lab['id']}/suggestions/", json={"paper": "2501.00001", "comment": SAID})
        agenda = httpx.URL(web.put(f"/api/v1/labs/{lab['id']}/addresses/agenda/").json()["url"]).path
        assert NAME in web.get(agenda).text
        for address in (f"{agenda}typo", f"/labs/join/{lab['invitation']}", f"/labs/1/archive/?q={SAID}"):
            web.get(address, follow_redirects=True)
    printed = (tmp_path / "serve.log").read_text()
    assert url in printed
    assert [each for each in (NAME, SAID, lab["invitation"], agenda.split("/")[2]) if each in printed] == []


@pytest.mark.parametrize(
    ("leak", "place"),
    [
        (lambda: caching.remember("card", lambda: {"lab": Lab(name=NAME)}), "a cache"),
        (lambda: caching.remember(("page", NAME), str), "a cache"),
        (
            lambda: caching.remember("page", lambda: ("text/html", gzip.compress(NAME.encode() * 9))),
            "a cache",
        ),
        (lambda: caches["default"].set("form", HttpResponse(NAME)), "a cache"),
        (lambda: caches["shared"].add("news", {NAME: 1}), "a cache"),
        (lambda: logging.getLogger("peerrev.labs").debug("In %s", NAME), "the log"),
        (lambda: logging.getLogger("a.library").debug("In %s", NAME), "the log"),
    ],
)
def test_a_planted_leak_is_found(db, leak, place):
    expire_pages()
    with watching() as watch, caching.using_cache():
        leak()
    assert watch.leaks([NAME, SAID]) == [(NAME, place)]
