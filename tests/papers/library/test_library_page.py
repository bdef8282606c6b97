import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from papers.imports.storing import store_records
from papers.library.saving import save_paper
from papers.models import Paper
from tests.support.factories import record

TORI, CACHES = "2503.00010", "2503.00020"


@pytest.fixture(autouse=True)
def _library(owner):
    store_records(
        [
            record(TORI, title="Knotted tori", authors=("Ann Example", "Bo Sample")),
            record(CACHES, title="Warm caches", categories=["cs.OS"]),
            record("2503.00030", title="Knotted strings"),
        ]
    )
    save_paper(user=owner, paper=Paper.objects.get(arxiv_id=TORI), note="Ask Émile about the lemmas")
    save_paper(user=owner, paper=Paper.objects.get(arxiv_id=CACHES), note='=SUM(1), 50% "done"\r\nNext line')


def shown(client, **parameters):
    return html.fromstring(client.get("/library/", parameters).content).xpath("//article/@data-paper")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", [CACHES, TORI]),
        ("knotted", [TORI]),
        ("EMILE lemma", [TORI]),
        ("knotted émile", [TORI]),
        ("warm émile", []),
        ("warm OR émile", [CACHES, TORI]),
        ("-emile", [CACHES]),
        ('"ask emile"', [TORI]),
        ('"emile ask"', []),
        ("lem*", [TORI]),
        ("mile", []),
        ("title:emile", []),
        ("author:sample", [TORI]),
        ("cat:cs.OS", [CACHES]),
        (f"arXiv:{TORI}", [TORI]),
    ],
)
def test_search_reads_papers_and_notes_as_one_text(owner_client, query, found):
    assert shown(owner_client, q=query) == found


@pytest.mark.parametrize("path", ["/library/", "/library/export.csv"])
def test_a_refused_search_says_why(owner_client, path):
    assert "no category called" in owner_client.get(path, {"q": "cat:nothing"}).text


@pytest.mark.parametrize("value", ["\0", "a\0b", "9" * 5000, "-1", "'\"%\\"], ids=range(5))
def test_no_parameter_breaks_the_page(owner_client, value):
    assert owner_client.get("/library/", {"q": value}).status_code == 200
    assert owner_client.get("/library/", {"page": value}).status_code == 200


def test_the_csv_keeps_ids_and_notes_as_text(owner_client):
    text = owner_client.get("/library/export.csv").content.decode("utf-8-sig")
    caches, tori = csv.DictReader(io.StringIO(text, newline=""))
    assert caches["note"] == '\'=SUM(1), 50% "done"\nNext line'
    assert (tori["id"], tori["authors"]) == (f"arXiv:{TORI}", "Ann Example; Bo Sample")


def test_an_export_holds_what_the_search_found_with_its_notes(owner_client):
    text = owner_client.get("/library/export.bib", {"q": "knotted"}).text
    assert text.count("@misc") == 1
    assert r"annote = {Ask {\'{E}}mile about the lemmas}" in text
    assert "annote" not in owner_client.get(f"/paper/{TORI}/bibtex/").text


def test_a_hidden_paper_is_left_out_everywhere(owner_client):
    Paper.objects.filter(arxiv_id=TORI).update(is_hidden=True)
    for path in ("/library/", "/library/export.csv", "/library/export.bib"):
        assert "Knotted" not in owner_client.get(path).text
    assert owner_client.get(f"/paper/{TORI}/bibtex/").status_code == 404


def test_a_longer_library_has_pages_and_takes_no_more_queries(owner_client, owner):
    def count_queries():
        owner_client.get("/library/")
        with CaptureQueriesContext(connection) as queries:
            owner_client.get("/library/")
        return len(queries)

    few = count_queries()
    store_records([record() for _ in range(30)])
    for paper in Paper.objects.all():
        save_paper(user=owner, paper=paper)
    assert count_queries() == few
    assert (len(shown(owner_client)), len(shown(owner_client, page=2))) == (30, 3)


def test_a_visitor_must_sign_in(client):
    for path in ("/library/", "/library/export.csv", "/library/export.bib"):
        assert client.get(path)["Location"].startswith("/accounts/login/")
