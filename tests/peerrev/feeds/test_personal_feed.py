import pytest
from lxml import html

from papers import taxonomy
from papers.edition import expire_pages
from papers.imports.storing import store_records
from papers.models import Paper
from papers.reading.watches import set_filters, watch_search, watch_subjects
from peerrev.feeds.keys import issue_feed_key
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, record
from tests.support.feed_reading import titles


@pytest.fixture
def address(owner):
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    store_records([record(title="Queues"), record(title="Knots", categories=["math.GT"])])
    return f"/feeds/{issue_feed_key(user=owner)}/atom/"


def shown_address(response):
    return next(iter(html.fromstring(response.content).xpath("//*[@id='address']/text()")), None)


def test_the_feed_follows_watches_and_mutes_at_once_without_sign_in(client, owner, address):
    assert titles(client, address) == ["Queues"]
    watch_search(user=owner, query="knots")
    assert sorted(titles(client, address)) == ["Knots", "Queues"]
    set_filters(user=owner, cross_lists=True, replacements=False, mutes=["queues"])
    assert titles(client, address) == ["Knots"]
    Paper.objects.update(is_hidden=True)
    expire_pages()
    assert titles(client, address) == []


def test_busy_days_are_whole(client, address):
    store_records([record(day=day) for day in (MONDAY, TUESDAY, *[WEDNESDAY] * 120)])
    assert client.get(address).text.count("<entry>") == 121


def test_shared_caches_do_not_keep_it_but_a_reader_may(client, address):
    response = client.get(address)
    assert "private" in response["Cache-Control"]
    assert client.get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_an_address_works_until_it_is_replaced_or_turned_off(client, owner_client):
    assert shown_address(owner_client.get("/feeds/")) is None
    first = shown_address(owner_client.post("/feeds/", follow=True))
    assert titles(client, first) == []
    second = shown_address(owner_client.post("/feeds/", follow=True))
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    owner_client.post("/feeds/", {"revoke": "1"})
    assert client.get(second).status_code == 404


@pytest.mark.parametrize("change", [{"is_active": False}, {"suspended_from": "signing_in"}])
def test_an_account_that_cannot_sign_in_has_no_feed(client, owner, address, change):
    assert client.get(address).status_code == 200
    type(owner).objects.update(**change)
    assert client.get(address).status_code == 404


def test_only_its_owner_is_shown_the_address(client, other, address):
    assert client.get("/feeds/").status_code == 302
    client.force_login(other)
    assert shown_address(client.post("/feeds/", follow=True)) != f"http://testserver{address}"
    assert client.get(address).status_code == 200
