"""A write expires what it changed, and nothing else."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from datetime import timedelta

import pytest
from django.test import Client

from market.opening import settle_and_open
from market.players.privacy import set_public
from papers import caching, taxonomy
from papers.arxiv import progress
from papers.caching import remember, remember_days, using_cache
from papers.display import cards
from papers.edition import Topic, expire_pages
from papers.imports.retypesetting import retypeset_batch
from papers.imports.storing import store_records
from papers.listing_states import await_listings, complete_listings
from papers.models import Paper
from papers.reading import sorting, watches
from papers.records import DaySource, Kind
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, buy, publish, record

pytestmark = pytest.mark.django_db
ID = "2503.00001"


def recomputed_after(*changed):
    computed = []
    for _ in range(2):
        computed.clear()
        with using_cache():
            for topics in None, (), (Topic.PAPERS,), (Topic.MARKET,), (MONDAY,), (TUESDAY,):
                remember(topics, lambda topics=topics: computed.append(topics), depends_on=topics)
        expire_pages(*changed)
    return computed


def test_a_topic_expires_what_depends_on_it_and_what_names_none():
    assert recomputed_after(Topic.FETCHING) == [None]
    assert recomputed_after(Topic.MARKET) == [None, (Topic.MARKET,)]
    assert recomputed_after(MONDAY) == [None, (Topic.PAPERS,), (MONDAY,)]
    assert len(recomputed_after()) == 6


def test_only_the_days_that_changed_are_computed_again():
    asked = []

    def read():
        with using_cache():
            return remember_days(
                "days", [MONDAY, TUESDAY], lambda days: asked.append(days) or dict.fromkeys(days)
            )

    read()
    expire_pages(TUESDAY)
    assert read() == read() == {MONDAY: None, TUESDAY: None}
    assert asked == [[MONDAY, TUESDAY], [TUESDAY]]


def test_a_slow_request_cannot_pass_old_data_off_as_new():
    with using_cache():
        expire_pages(Topic.PAPERS)
        remember("title", lambda: "old", depends_on=[Topic.PAPERS])
    with using_cache():
        assert remember("title", lambda: "new", depends_on=[Topic.PAPERS]) == "new"


def test_readers_who_arrive_together_share_one_computation():
    computed, a_second_began = [], threading.Event()

    def compute():
        computed.append(1)
        if len(computed) > 1:
            a_second_began.set()
        a_second_began.wait(0.1)

    with using_cache(), ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            pool.submit(copy_context().run, remember, "slow", compute)
    assert computed == [1]


def test_the_least_recently_used_makes_room(monkeypatch):
    monkeypatch.setattr(caching, "CAPACITY", 2)
    computed = []
    with using_cache():
        for key in "abacab":
            remember(key, lambda key=key: computed.append(key))
    assert computed == ["a", "b", "c", "b"]


@pytest.fixture
def reader(agent, owner, owner_client):
    buy(owner, agent, 1)
    watches.watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    watches.watch_search(user=owner, query="wombat")
    watches.set_filters(user=owner, cross_lists=True, replacements=True, mutes=["quokka"])
    store_records([record(ID, day=TUESDAY, categories=["math.CO"], day_source=DaySource.ESTIMATE)])
    return owner_client


def retypeset():
    Paper.objects.filter(arxiv_id=ID).update(title="Wombat typeset anew", typesetter_version=0)
    retypeset_batch()


def test_after_every_kind_of_write_cached_pages_are_what_fresh_ones_would_be(reader, owner, monkeypatch):
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: secret * 2)
    public = ["/", "/papers/", f"/papers/math.CO/{TUESDAY}/", f"/paper/{ID}/", "/search/?q=wombat"]
    feeds = ["/papers/atom/", "/words/agent/atom/", "/search/atom/?q=wombat"]
    places = [(Client(), address) for address in public + feeds]
    places += [(reader, address) for address in ("/", "/papers/", "/leaderboard/")]
    later = {"day": THURSDAY, "categories": ["math.CO"], "kind": Kind.REPLACEMENT}
    writes = [
        lambda: store_records([record(ID, **later, version=2, title="A wombat", abstract="An agent.")]),
        lambda: store_records([record(ID, **later, version=3, title="A wombat and a quokka")]),
        retypeset,
        lambda: store_records([record(ID, day=WEDNESDAY, abstract="An agent.", version=4)]),  # it moves
        lambda: await_listings(days=[WEDNESDAY]),
        lambda: complete_listings(days=[WEDNESDAY]),
        settle_and_open,
        lambda: set_public(user=owner, public=False),
        lambda: progress.show(activity="page 2"),
    ]

    def pages():
        return {(client is reader, address): client.get(address).text for client, address in places}

    before = pages()
    for write in writes:
        write()
        cached = pages()
        with monkeypatch.context() as empty:
            empty.setattr(caching, "_store", caching._Store())
            assert cached == pages()
        assert cached != before
        before = cached


def test_a_new_listing_costs_a_reader_only_that_days_sorting_and_cards(reader, owner, monkeypatch):
    reader.get("/")
    days, rendered = [], []
    sort_day, render = sorting._sort_day, cards._render
    monkeypatch.setattr(sorting, "_sort_day", lambda day, *rest: days.append(day) or sort_day(day, *rest))
    monkeypatch.setattr(cards, "_render", lambda card: rendered.append(card.day) or render(card))
    progress.show(activity="page 2")
    set_public(user=owner, public=False)
    day = MONDAY + timedelta(days=7)
    publish(day, ["An agent."], of=2)
    reader.get("/")
    assert (days, rendered) == ([day], [day, day])


@pytest.mark.parametrize("address", ["/paper/{}/", "/papers/cs.DC/?after=2025-03-04.1{}"])
def test_pages_that_the_cache_lacks_are_limited_and_the_rest_are_not(client, settings, monkeypatch, address):
    monkeypatch.setattr("accounts.rate_limits.time", type("Stopped", (), {"time": lambda: 0}))
    settings.RATE_LIMIT_SCALE = 2 / 240
    ids = [paper.id.text for paper in publish(MONDAY, [], of=3, settle=False)]
    first, second, third = (address.format(each if "/paper/" in address else each[-3:]) for each in ids)
    assert [client.get(each).status_code for each in (first, second, third, first)] == [200, 200, 429, 200]
