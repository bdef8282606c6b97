"""Filling in bare ids, from a stand-in for arXiv on loopback."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from papers.arxiv import limiter, lookups
from papers.arxiv.models import FailedFetch, Follower
from papers.arxiv.progress import follower
from papers.imports.storing import store_records
from papers.library.importing import import_text
from papers.library.lookups import look_up_entries
from papers.library.revisions import revision_of
from papers.models import Paper
from peerrev.operations import jobs
from tests.support.factories import record
from tests.support.libraries import bib
from tests.support.lookups import KNOWN
from tests.support.lookups import arxiv as arxiv
from tests.support.lookups import waits as waits


def test_a_bare_id_is_filled_in_for_everyone_who_has_it_and_stays_out_of_the_site(
    arxiv, owner, other, owner_client
):
    import_text(user=owner, text=KNOWN.id)
    import_text(user=other, text=bib("a", "Her own title", author="Probe, Piet", eprint=KNOWN.id))
    before = revision_of(owner.pk)
    assert (look_up_entries(), look_up_entries(), len(arxiv.requests)) == (2, 0, 1)
    assert owner.own_entries.values_list("title", "abstract").get() == (
        "Tails of α queues",
        "They are heavy.",
    )
    assert other.own_entries.values_list("title", "abstract").get() == ("Her own title", "They are heavy.")
    assert "1 paper" in owner_client.get("/library/?q=heavy").text and revision_of(owner.pk) > before
    assert not Paper.objects.exists()


def test_ids_go_a_hundred_to_a_request_at_arxivs_rate(arxiv, owner, waits):
    import_text(user=owner, text=" ".join(f"1907.{number:05d}" for number in range(1, 151)))
    for _ in range(3):
        look_up_entries()
    assert [request.path.count("1907.") for request in arxiv.requests] == [100, 50]
    assert waits[1] > 2


def test_an_id_that_arxiv_lacks_is_tried_three_times_and_then_said_to_be_unknown(arxiv, owner, owner_client):
    import_text(user=owner, text="1907.00001")
    for hour in range(5):
        with time_machine.travel(timezone.now() + timedelta(hours=hour)):
            look_up_entries()
    assert (
        len(arxiv.requests) == 3 and "arXiv has no paper with this id" in owner_client.get("/library/").text
    )


@pytest.mark.parametrize("status", [403, 503])
def test_a_failure_pauses_the_lookups_and_is_neither_news_nor_a_record_of_her_ids(
    arxiv, owner, status, caplog
):
    arxiv.faults[0].answer = status
    import_text(user=owner, text=KNOWN.id)
    look_up_entries()
    asked = len(arxiv.requests)
    look_up_entries()
    assert len(arxiv.requests) == asked > 0 and owner.own_entries.get().failed_lookups == 0
    assert not (follower().problem or FailedFetch.objects.exists() or KNOWN.id in caplog.text)
    assert bool(limiter.paused_until()) == (status == 403)


@pytest.mark.parametrize("reason", ["sample", "round due", "round asked for", "round running", "hidden"])
def test_arxiv_is_not_asked(arxiv, owner, settings, monkeypatch, reason):
    import_text(user=owner, text=KNOWN.id)
    settings.SAMPLE = reason == "sample"
    Follower.objects.update(is_round_requested=reason == "round asked for")
    if reason == "round due":
        Follower.objects.update(next_round_at=timezone.now() + timedelta(minutes=1))
    if reason == "hidden":
        store_records([record(KNOWN.id)])
        Paper.objects.update(is_hidden=True)
    if reason == "round running":
        monkeypatch.setattr(lookups, "run_lock", lambda: nullcontext(False))
    look_up_entries()
    assert arxiv.requests == []


def test_an_offline_site_does_not_schedule_it():
    scheduled = {live: [job.task for job in jobs.scheduled(with_arxiv=live)] for live in (True, False)}
    assert "papers.library.tasks.look_up_entries" in set(scheduled[True]) - set(scheduled[False])
