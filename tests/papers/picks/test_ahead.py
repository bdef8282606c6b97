import multiprocessing
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from market.opening import settle_and_open
from papers.picks import ahead, corpus
from papers.picks.models import StoredBackground, StoredRanking
from papers.picks.rankings import rankings_for
from papers.picks.ratings import rate
from peerrev.core.locks import Work, exclusively
from peerrev.operations import picks_processes, picks_tasks
from tests.support.factories import MONDAY, TUESDAY
from tests.support.processes import peerrev
from tests.support.racing import outcome
from tests.support.subjects import publish_subjects


def test_the_latest_listing_is_ranked_once_for_each_reader_who_has_papers(reader, other, monday):
    assert [ahead.rank_ahead(seconds=60) for _ in range(2)] == [1, 0]
    assert list(StoredRanking.objects.values_list("user", "day")) == [(reader.pk, TUESDAY)]
    for user in reader, other:
        rate(user=user, paper=monday["bees"][0], rating=1)
    assert ahead.rank_ahead(seconds=60) == 2


def test_it_waits_for_the_market_to_settle_and_open(reader):
    picks_tasks.rank_ahead()
    assert not StoredRanking.objects.exists()
    settle_and_open()
    picks_tasks.rank_ahead()
    assert StoredRanking.objects.exists()


def test_it_leaves_alone_the_readers_that_another_process_has(reader):
    cache.add(f"picks-lane-{reader.pk % ahead.LANES}", True)
    assert ahead.rank_ahead(seconds=60) == 0


@pytest.mark.parametrize("lane", range(ahead.LANES))
def test_no_lane_makes_do_with_a_stopgap(reader, monkeypatch, lane):
    monkeypatch.setattr(corpus, "STOPGAP_PAPERS", 20)
    ahead.rank_ahead(seconds=60, lanes=[lane])
    assert len(corpus.current_background()) == 60


@pytest.mark.usefixtures("committing_db")
def test_a_lane_waits_for_the_background_that_another_is_building(reader):
    StoredBackground.objects.all().delete()
    with ThreadPoolExecutor(1) as pool, exclusively(Work.BACKGROUND):
        lane = pool.submit(outcome, corpus.refresh_background)
        assert not wait([lane], timeout=0.5).done
        built = corpus.current_background()
    lane.result()
    assert corpus.current_background() is built


def test_old_rankings_are_forgotten_but_for_the_latest_listing(reader):
    rankings_for(reader, [MONDAY, TUESDAY])
    picks_tasks.forget_old_rankings()
    assert StoredRanking.objects.count() == 2
    with time_machine.travel(timezone.now() + ahead.KEPT + timedelta(hours=1)):
        picks_tasks.forget_old_rankings()
    assert StoredRanking.objects.get().day == TUESDAY


def test_one_reader_whose_ranking_fails_does_not_hold_up_the_rest(reader, other, monday, monkeypatch, caplog):
    rate(user=other, paper=monday["bees"][0], rating=1)
    rank_again = ahead.rank_again
    monkeypatch.setattr(ahead, "rank_again", lambda s: rank_again(s) if s[0].user_id == other.pk else 1 / 0)
    assert ahead.rank_ahead(seconds=60) == 1
    assert f"for user {reader.pk}" in caplog.text


def test_it_leaves_a_listing_as_soon_as_there_is_a_newer_one(reader, other, monday, monkeypatch):
    rate(user=other, paper=monday["bees"][0], rating=1)
    monkeypatch.setattr(ahead, "_ASK_EVERY", -1)

    def a_listing_arrives_after_the_first_reader():
        if StoredRanking.objects.exists():
            publish_subjects(TUESDAY + timedelta(days=1), each=1)
        return False

    assert ahead.rank_ahead(seconds=60, must_yield=a_listing_arrives_after_the_first_reader) == 1


def test_when_one_process_has_given_way_to_the_market_the_others_do_too(reader):
    stop = multiprocessing.Event()
    assert picks_processes.must_all_yield(stop)
    settle_and_open()
    assert picks_processes.must_all_yield(stop)
    assert not picks_processes.must_all_yield(multiprocessing.Event())


IN_PROCESSES = """
from accounts.users import create_user
from papers.picks import ahead
from papers.picks.interests import add_interest
from peerrev.operations.picks_processes import rank_in_processes

for handle in "ann", "bob", "cyd":
    add_interest(user=create_user(handle=f"{handle}-picky"), description="language models")
print(len(ahead.waiting(ahead.latest_listing())))
rank_in_processes(lanes=ahead.LANES, seconds=600)
print(len(ahead.waiting(ahead.latest_listing())))
"""


@pytest.mark.slow
def test_processes_of_their_own_rank_for_every_reader(tmp_path):
    assert peerrev(tmp_path, "audit", PEERREV_SAMPLE="1").returncode == 0  # which makes the site
    done = peerrev(tmp_path, "shell", "--no-imports", "-c", IN_PROCESSES, PEERREV_SAMPLE="1")
    assert done.stdout.split() == ["3", "0"], done.stderr
