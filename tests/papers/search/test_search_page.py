import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from papers.imports.storing import store_records
from tests.support.factories import TUESDAY, publish, record

pytestmark = pytest.mark.django_db


def read(client, status=200, **parameters):
    response = client.get("/search/", parameters)
    assert response.status_code == status
    return html.fromstring(response.content.decode())


def marks(page, within):
    return [mark.text_content() for mark in page.xpath(f"//article//{within}//mark")]


def test_matches_are_marked_in_the_title_the_byline_and_the_abstract(client):
    abstract = r"Cold teas emit $\gamma$-rays. Tea is cold."
    store_records([record(title="Cold TEA", abstract=abstract, authors=("Zoë O'Hara", "Ann Example"))])
    page = read(client, q='"cold tea" gamma-ray zoe')
    assert marks(page, "h3") == ["Cold TEA"]
    assert marks(page, "p[@class='byline']") == ["Zoë O'Hara"]
    assert marks(page, "p[@class='abstract']") == ["Cold teas", "γ-", "rays"]
    assert page.xpath("//mark/math/mi/text()") == ["γ"]
    assert "3 March 2025" in page.xpath("string(//article/p[@class='label'])")


def test_a_field_is_marked_only_where_it_was_asked_for(client):
    store_records([record(title="Tea", abstract="Tea by Example.")])
    page = read(client, q="title:tea author:example")
    assert marks(page, "*") == ["Tea", "Ann Example"]


def test_a_matching_author_beyond_the_byline_is_named(client):
    store_records([record(authors=("A One", "B Two", "C Three", "Dee Four"))])
    byline = read(client, q="author:Four, D.").xpath("string(//p[@class='byline'])")
    assert byline == "A One, B Two, C Three et al. (+1 more), among them Dee Four"


def test_marks_leave_highlights_whole_and_stay_out_of_the_listing(agent, client):
    page = read(client, q="hole")
    assert [a.text_content() for a in page.xpath("//a[@data-word='black-hole']")] == ["black hole"]
    assert marks(page, "a[@data-word]") == ["hole"]
    assert marks(html.fromstring(client.get("/papers/").content), "*") == []


@pytest.mark.parametrize("pasted", ["2503.00001", " arXiv:2503.00001v2 ", "https://arxiv.org/pdf/2503.00001"])
def test_a_pasted_id_goes_to_the_paper(client, pasted):
    assert client.get("/search/", {"q": pasted}).url == "/paper/2503.00001/"


def test_more_results_keep_the_parameters(client):
    store_records([record(title="Tea") for _ in range(31)])
    first = read(client, q="tea", sort="best", since="2025-01-01")
    assert first.xpath("normalize-space(//main//h2)") == "31 papers"
    second = html.fromstring(client.get("/search/" + first.xpath("string(//a[@rel='next']/@href)")).content)
    assert (len(first.xpath("//article")), len(second.xpath("//article"))) == (30, 1)
    assert second.xpath("//option[@selected]/@value") == ["best"]


def test_the_page_opens_on_best_match_and_the_api_on_newest(client):
    store_records([record(title="Tea"), record(title="Cups", abstract="Of tea.")])
    assert read(client, q="tea").xpath("//article//h3//text()") == ["Tea", "Cups"]
    assert read(client, q="tea", sort="newest").xpath("//article//h3//text()") == ["Cups", "Tea"]
    assert [each["title"] for each in client.get("/api/v1/search/?q=tea").json()["results"]] == [
        "Cups",
        "Tea",
    ]


def test_a_match_in_the_comments_is_shown(client):
    store_records([record(comments="<b>At</b> Quuxfest2025", journal_ref="J. Tea")])
    assert (
        read(client, q="quuxfest").xpath("string(//*[@class='matching-notes'])") == "<b>At</b> Quuxfest2025"
    )


def test_pasted_ids_are_listed_and_the_missing_named(client):
    store_records([record("2503.00001")])
    page = read(client, q="2503.00001 2503.00002")
    assert page.xpath("//article/@data-paper") == ["2503.00001"]
    assert "Not on this site: 2503.00002." in page.text_content()


def test_a_refusal_keeps_what_was_typed_as_text(client):
    typed = 'cat:<b>x "><script>'
    page = read(client, 400, q=typed, since="2025-03-03")
    assert page.xpath("//main//input[@name='q' or @name='since']/@value") == [typed, "2025-03-03"]
    assert "no category called “<b>x”" in page.xpath("string(//*[@id='id_q_error'])")


def test_empty_pages_say_what_to_do(client):
    assert "paste a title" in read(client).text_content()
    assert "try fewer words" in read(client, q="tea").text_content()
    assert read(client, q="tea", since="2025-03-03").xpath("//p[@class='empty']/a/@href") == ["?q=tea"]


def test_a_search_can_be_watched_and_has_a_feed(owner_client):
    page = read(owner_client, q="tea & milk")
    assert page.xpath("//form[contains(@action, '?q=tea%20%26%20milk')]")
    assert b"tea &amp; milk" in owner_client.get(page.xpath("string(//a[.='Feed']/@href)")).content


def test_the_number_of_queries_does_not_grow_with_the_results(agent, owner_client):
    def queries(text):
        with CaptureQueriesContext(connection) as captured:
            read(owner_client, q=text)
        return len(captured)

    publish(TUESDAY, ["Tea."] + ["Milk."] * 20)
    queries("agent")
    assert queries("milk") == queries("tea")
