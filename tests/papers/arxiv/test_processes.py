"""The real commands, Celery and the scheduler, on the real clock."""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from django.utils.module_loading import import_string

from papers import schedule
from peerrev.celery import app
from peerrev.operations import jobs, scheduler
from tests.support.arxiv_stand_in import now
from tests.support.processes import COMMAND, ROOT, environment, peerrev, serving


@pytest.fixture
def newest(stand_in):
    """Fills the stand-in up to today, and gives the id of its latest paper."""
    today = schedule.new_york_date(now())
    stand_in.announce_listings(today - timedelta(days=45), today, size=1)
    return stand_in.announce(stand_in.events[-1].day, "cs.DC")  # or its feed may be empty, and read again


def wait_until(condition):
    deadline = time.monotonic() + 150
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def get(url):
    return httpx.get(url, timeout=60, trust_env=False)


def has_prices(url):
    return float(get(f"{url}/api/v1/words/agent/").json()["price"]) > 10


@pytest.mark.slow
def test_serve_follows_arxiv_and_a_manual_run_beside_it_fetches_nothing_twice(tmp_path, stand_in, newest):
    may_answer = threading.Event()
    stand_in.fail("/oai", lambda: may_answer.wait(150) and None, times=1)
    with serving(tmp_path, **stand_in.environment) as url:
        wait_until(lambda: stand_in.asked_for("/oai"))
        with subprocess.Popen(
            [*COMMAND, "fetch_papers"],
            env=environment(tmp_path, **stand_in.environment),
            cwd=ROOT,
            stdout=subprocess.PIPE,
            text=True,
        ) as manual:
            first_line = manual.stdout.readline()
            may_answer.set()
            manual.communicate(timeout=150)
        assert "Another process is fetching" in first_line
        assert manual.returncode == 0
        assert get(f"{url}/papers/").text.count(f'data-paper="{newest}"') == 1
        assert has_prices(url)
    if schedule.is_weekday(schedule.new_york_date(now())):
        assert len(stand_in.asked_for("/rss/cs.DC")) == 1


@pytest.mark.slow
def test_without_arxiv_the_commands_say_so_and_offline_never_asks(tmp_path, stand_in):
    with serving(tmp_path, "--offline", **stand_in.environment) as url:
        assert "no papers here yet" in get(f"{url}/papers/").text
    assert not stand_in.requests

    stand_in.__exit__()
    result = peerrev(tmp_path, "fetch_papers", **stand_in.environment)
    assert result.returncode == 1
    for text in ("arXiv could not be reached: no connection", "serve --sample", "import_papers FILE"):
        assert text in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.redis
def test_beat_and_a_worker_on_redis_fetch_and_settle_a_night(tmp_path, stand_in, newest):
    variables = stand_in.environment | {"REDIS_URL": os.environ["TEST_REDIS_URL"]}
    with serving(tmp_path, **variables) as url, ExitStack() as running:
        assert not stand_in.requests, "with Redis, serve leaves the work to Celery"
        for role in ("worker", "beat"):
            process = subprocess.Popen(
                [sys.executable, "-m", "celery", "-A", "peerrev", role],
                env=environment(tmp_path, DJANGO_SETTINGS_MODULE="peerrev.settings", **variables),
                cwd=ROOT,
            )
            running.callback(process.wait, timeout=60)
            running.callback(process.terminate)
        wait_until(lambda: f'data-paper="{newest}"' in get(f"{url}/papers/").text and has_prices(url))


def test_beat_and_serve_share_one_schedule_of_tasks_that_exist():
    assert [import_string(job.task).name for job in jobs.JOBS] == list(app.conf.beat_schedule)
    left_out = set(jobs.JOBS) - set(jobs.scheduled(with_arxiv=False))
    assert {job.task.rpartition(".")[2] for job in left_out} == {
        "follow_arxiv",
        "fetch_history",
        "look_up_entries",
        "look_up_suggestions",
    }


def test_a_job_that_hangs_or_fails_stops_neither_itself_nor_the_others(monkeypatch):
    release, calls = threading.Event(), []

    def fail():
        calls.append(1)
        raise RuntimeError("An invented failure")

    monkeypatch.setattr(scheduler, "import_string", {"hang": release.wait, "fail": fail}.get)
    stop = scheduler.start(jobs.Job(name, timedelta(milliseconds=50)) for name in ("hang", "fail"))
    try:
        wait_until(lambda: len(calls) > 1)
    finally:
        stop.set()
        release.set()
