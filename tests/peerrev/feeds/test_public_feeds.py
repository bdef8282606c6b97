import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from papers.edition import expire_pages
from papers.imports.storing import store_records
from papers.models import Paper
from papers.records import Kind
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, publish, record
from tests.support.feed_reading import read_feed, titles

pytestmark = pytest.mark.django_db
FEED = "/papers/cs.DC/atom/"
EVERY_KIND = ["/papers/atom/", FEED, "/search/atom/?q=agent", "/words/agent/atom/"]


def test_an_entry_carries_the_paper_as_text(client):
    title, authors = r"Is a < b & $\alpha$?", ("Ann O'Example", 'Zo\\"e Sample')
    store_records([record("2503.00001", title=title, abstract="<script>x</script> $x^2$", authors=authors)])
    (entry,) = read_feed(client, FEED).entries
    assert (entry.title, entry.title_detail.type) == ("Is a < b & α?", "text/plain")
    assert [author.name for author in entry.authors] == ["Ann O'Example", "Zoë Sample"]
    assert (entry.id, entry.link) == ("oai:arXiv.org:2503.00001", "http://testserver/paper/2503.00001/")
    assert "&lt;script&gt;" in entry.summary and "<msup>" in entry.summary
    assert entry.published == entry.updated == "2025-03-02T20:00:00-05:00"


def test_a_merged_feed_has_each_paper_once(client):
    both = {"title": "Both", "categories": ["cs.DC", "cs.OS"]}
    store_records([record("2503.00001", title="Both"), record("2503.00002", categories=["math.CO"])])
    store_records(
        [record("2503.00001", day=TUESDAY, kind=Kind.CROSS_LIST, cross_listed_in=("cs.OS",), **both)]
    )
    assert titles(client, "/papers/cs.dc+CS.OS/atom/") == ["Both"]
    assert len(titles(client, "/papers/atom/")) == 2


@pytest.mark.parametrize(("sizes", "expected"), [((1, 2, 150), 152), ((1, 150, 1), 151), ((1, 2, 3), 6)])
def test_days_are_whole_however_busy(client, sizes, expected):
    days = zip((MONDAY, TUESDAY, WEDNESDAY), sizes, strict=True)
    store_records([record(day=day) for day, size in days for _ in range(size)])
    assert client.get(FEED).text.count("<entry>") == expected
    assert client.get("/search/atom/?q=invented").text.count("<entry>") == expected


def test_a_withdrawn_paper_says_so_and_keeps_its_id(client):
    store_records([record("2503.00001")])
    (before,) = read_feed(client, FEED).entries
    store_records([record("2503.00001", day=TUESDAY, kind=Kind.REPLACEMENT, version=2, withdrawn=True)])
    (after,) = read_feed(client, FEED).entries
    assert after.id == before.id
    assert after.title.startswith("[Withdrawn]") and "has been withdrawn" in after.summary


@pytest.mark.parametrize("path", EVERY_KIND)
def test_a_hidden_paper_is_absent(client, agent, path):
    publish(TUESDAY, ["An agent."], title="Soon hidden")
    assert "Soon hidden" in titles(client, path)
    Paper.objects.filter(title="Soon hidden").update(is_hidden=True)
    expire_pages()
    assert "Soon hidden" not in titles(client, path)


@pytest.mark.parametrize("path", [*EVERY_KIND, "/papers/math.CO/atom/"])
def test_a_feed_is_not_sent_again_until_it_changes(client, agent, path):
    known = {"If-None-Match": client.get(path)["ETag"]}
    expire_pages()
    unchanged = client.get(path, headers=known)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    publish(TUESDAY, ["An agent."], categories=["cs.DC", "math.CO"])
    assert client.get(path, headers=known).status_code == 200


def test_a_feed_is_compressed_for_readers_that_ask(client, agent):
    packed = client.get(FEED, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.content) == client.get(FEED).content


def test_search_and_word_feeds_hold_only_their_papers(client, agent):
    assert len(titles(client, "/words/Agents/atom/")) == 2
    assert len(titles(client, "/words/black-hole/atom/")) == 1
    feed = read_feed(client, "/search/atom/", q="agent  -tori")
    assert len(feed.entries) == 1
    assert feed.feed.link == "http://testserver/search/?q=agent+-tori"


def test_control_characters_in_a_search_leave_the_feed_well_formed(client, agent):
    assert len(titles(client, "/search/atom/", q="agent\0\x01\uffff ]]>")) == 2


def test_what_has_no_feed_says_why(client):
    assert client.get("/papers/no.such/atom/").status_code == 404
    assert client.get("/words/%00/atom/").status_code == 404
    for query, reason in [("", "Type a word"), ("cat:nothing", "no category called")]:
        response = client.get("/search/atom/", {"q": query})
        assert response.status_code == 400 and reason in response.text


def test_the_sample_is_marked_invented_and_links_nowhere_at_arxiv(client, agent, settings):
    settings.SAMPLE = True
    assert {title.split()[0] for title in titles(client, FEED)} == {"[Invented]"}
    assert "arxiv" not in client.get(FEED).text.lower()


def test_more_papers_take_no_more_queries(client):
    def count_queries():
        store_records([record(day=day) for day in (WEDNESDAY, THURSDAY) for _ in range(5)])
        with CaptureQueriesContext(connection) as queries:
            client.get(FEED)
        return len(queries)

    assert count_queries() == count_queries()


def test_every_order_of_categories_is_one_feed(client, agent, django_assert_num_queries):
    feed = client.get("/papers/cs.OS+cs.DC/atom/")
    with django_assert_num_queries(1):  # the cache's versions
        assert client.get("/papers/cs.DC+cs.OS/atom/").content == feed.content


def test_a_very_long_feed_keeps_every_paper_and_cuts_their_abstracts_unless_asked(client, monkeypatch):
    monkeypatch.setattr("peerrev.feeds.atom.MOST_IN_FULL", 2)
    abstract, authors = "If a <b then " + "so on " * 50 + "to the end.", [f"Ann {name}" for name in "ABCDE"]
    store_records([record(abstract=abstract, authors=tuple(authors)) for _ in range(3)])
    brief, full = read_feed(client, FEED).entries, read_feed(client, FEED, entries="full").entries
    assert len(brief) == 3 and [entry.id for entry in brief] == [entry.id for entry in full]
    assert brief[0].summary.startswith("If a &lt;b then") and brief[0].summary.endswith(" …")
    assert "to the end." in full[0].summary
    assert (len(brief[0].authors), len(full[0].authors)) == (3, 5)


def test_building_feeds_is_limited_and_asking_again_is_not(client, agent, settings, monkeypatch):
    monkeypatch.setattr("accounts.rate_limits.time", type("Stopped", (), {"time": lambda: 0}))
    settings.RATE_LIMIT_SCALE = 1 / 120
    answers = [client.get(path).status_code for path in (FEED, FEED, "/papers/atom/", FEED)]
    assert answers == [200, 200, 429, 200]
