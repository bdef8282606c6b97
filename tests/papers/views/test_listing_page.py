from datetime import date

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from papers.display.bylines import byline
from papers.display.day_names import day_name
from papers.edition import expire_pages
from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from papers.records import Kind
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, publish, record

pytestmark = pytest.mark.django_db


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return html.fromstring(response.content)


def ids(page):
    return page.xpath("//article/@data-paper")


def texts(page, css_class):
    return [" ".join(element.text_content().split()) for element in page.find_class(css_class)]


def test_newest_day_first_then_highest_id_with_cross_lists_mixed_in(client):
    store_records(
        [
            record("2503.00009"),
            record("2503.00002", day=TUESDAY),
            record("2503.00003", day=TUESDAY, categories=["cs.LG", "cs.DC"]),
            record("2503.00004", day=TUESDAY),
            record("2503.00005", day=TUESDAY, categories=["cs.LG"]),
        ]
    )
    page = read(client, "/papers/cs.DC/")
    assert ids(page) == ["2503.00004", "2503.00003", "2503.00002", "2503.00009"]
    assert texts(page, "label")[:2] == [
        "Distributed Computing",
        "Distributed Computing · Cross-listed from cs.LG",
    ]
    assert "2 new · 1 cross-listed" in texts(page, "day")[0]


@pytest.mark.parametrize(
    ("codes", "count"),
    [("", 4), ("cs/", 1), ("cs.DC+cs.OS/", 1), ("physics/", 1), ("grp_physics/", 3), ("cond-mat/", 1)],
)
def test_a_paper_appears_once_in_any_scope(client, codes, count):
    categories = [["cs.DC", "cs.OS"], ["physics.optics"], ["quant-ph"], ["cond-mat"]]
    store_records([record(categories=each) for each in categories])
    assert len(ids(read(client, f"/papers/{codes}"))) == count


def test_pages_run_on_across_days_and_hold_their_place(client):
    stored = [record(day=day) for day in [MONDAY] * 40 + [TUESDAY] * 25]
    store_records(stored)
    seen, query = [], [""]
    while query:
        page = read(client, f"/papers/cs.DC/{query[0]}")
        seen.append(ids(page))
        query = page.xpath("//a[@rel='next']/@href")
        store_records([record(day=TUESDAY)])
    assert [len(each) for each in seen] == [30, 30, 5]
    assert [each for shown in seen for each in shown] == [paper.id.text for paper in reversed(stored)]


def test_replacements_are_behind_a_link_on_the_heading(client):
    store_records([record("2503.00002"), record("2401.00001", kind=Kind.REPLACEMENT, version=2)])
    page = read(client, "/papers/cs.DC/")
    assert ids(page) == ["2503.00002"]
    [link] = page.xpath("//a[normalize-space()='1 replacement']/@href")
    assert ids(read(client, link)) == ["2401.00001"]


@pytest.mark.parametrize(
    ("typed", "canonical"), [("CS.dc", "cs.DC"), ("cs.NA", "math.NA"), ("cs.DC,cs.OS", "cs.DC+cs.OS")]
)
def test_other_spellings_lead_to_the_canonical_address(client, typed, canonical):
    assert client.get(f"/papers/{typed}/")["Location"] == f"/papers/{canonical}/"


def test_a_category_that_the_table_lacks_has_a_page_once_a_paper_uses_it(client):
    assert client.get("/papers/cs.ZZ/").status_code == 404
    store_records([record(categories=["cs.ZZ"])])
    assert len(ids(read(client, "/papers/cs.ZZ/"))) == 1


def test_the_abstract_is_highlighted_and_the_title_is_not(agent, owner, owner_client, client):
    buy(owner, "torus", 1)
    publish(TUESDAY, ["Tori, an agent and a torus."], title="An agent")
    own, visitors = (read(each, f"/papers/cs.DC/{TUESDAY}/") for each in (owner_client, client))
    assert own.xpath("//article//@data-word") == ["torus", "agent", "torus"]
    assert own.xpath("//*[@data-held]/text()") == ["Tori", "torus"]
    assert visitors.xpath("//*[@data-held]") == []
    assert texts(own, "abstract") == ["Tori, an agent and a torus."]


def test_text_from_arxiv_stays_text(client):
    markup = '<script>alert(1)</script><a data-word="x" href="/">'
    store_records([record("2503.00001", title=markup, abstract=markup, authors=(markup,) * 4)])
    for address in ("/papers/", "/paper/2503.00001/"):
        page = read(client, address)
        assert page.xpath("//script[not(@src)] | //*[@data-word]") == []
        assert "<script>alert(1)</script>" in texts(page, "abstract")[0]


def test_a_cached_page_is_never_stale(client, django_assert_num_queries):
    store_records([record("2503.00001")])
    read(client, "/papers/")
    with django_assert_num_queries(1):
        assert ids(read(client, "/papers/")) == ["2503.00001"]
    store_records([record("2503.00002")])
    assert ids(read(client, "/papers/")) == ["2503.00002", "2503.00001"]
    set_hidden(paper=Paper.objects.get(arxiv_id="2503.00002"), hidden=True)
    assert ids(read(client, "/papers/")) == ["2503.00001"]


def test_a_visitors_page_holds_nothing_of_a_readers(agent, client, owner_client):
    assert "owner" in owner_client.get("/papers/").text
    response = client.get("/papers/")
    assert "owner" not in response.text
    assert "csrfmiddlewaretoken" not in response.text
    assert not response.cookies


def test_the_number_of_queries_does_not_grow_with_the_cards(agent, owner, owner_client):
    def queries():
        expire_pages()
        with CaptureQueriesContext(connection) as captured:
            read(owner_client, "/papers/")
        return len(captured)

    buy(owner, agent, 1)
    publish(TUESDAY, ["An agent."])
    few = queries()
    buy(owner, "torus", 1)
    publish(WEDNESDAY, ["An agent."] * 15)
    assert queries() == few


def test_a_very_long_author_list_loads_on_demand(client):
    store_records([record("2503.00001", authors=tuple(f"Author Number{n}" for n in range(1856)))])
    assert "Number1855" not in client.get("/papers/").text
    assert "Number1855" in client.get("/paper/2503.00001/authors/").text


@pytest.mark.parametrize(
    ("names", "line"),
    [("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C"), ("ABCD", "A, B, C et al. (+1 more)")],
)
def test_bylines(names, line):
    assert byline(list(names)) == line


@time_machine.travel("2026-10-05T12:00:00Z")
def test_a_day_has_its_year_only_when_it_is_not_this_one():
    assert day_name(date(2026, 10, 2)) == "Friday 2 October"
    assert day_name(date(2025, 10, 2)) == "Thursday 2 October 2025"
