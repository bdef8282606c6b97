"""Corrected and relaxed searches, which the page and the API offer and nothing else does."""

import pytest
from lxml import html

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from papers.search import papers_matching, read_search, search_page
from papers.search.instead import instead_of
from tests.support.factories import record

pytestmark = pytest.mark.django_db

KETTLES = (
    "We measure how copper kettles whistle when steam leaves a narrow spout. The whistle of each kettle "
    "follows the vortices that its spout sheds, and a longer spout lowers the pitch."
)


@pytest.fixture(autouse=True)
def _papers(db):
    store_records(
        [
            record(title="Whistling kettles", abstract=KETTLES, authors=("Ada Quillfeather",)),
            record(title="Why Sugar Is NOT All You Need", abstract="An analysis of quorpification."),
            *(record(title=f"Quantum caches {n}", abstract="Entanglement in a cold cup.") for n in range(3)),
            record(title="Quantun tea", abstract="A slip of its authors."),
        ]
    )


def offered(text, **more):
    search = read_search({"q": text, **more})
    instead = instead_of(search, search_page(search))
    return instead and (instead.reason, instead.query.text, instead.results.count)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("entanglment", ("spelling", "entanglement", 3)),
        ("Entangelmant cahces", ("spelling", "Entanglement caches", 3)),
        ('title:"qauntum caches" -cofee', ("spelling", 'title:"quantum caches" -cofee', 3)),
        ("quórpifcation", ("spelling", "quorpification", 1)),
        ("analysys", ("spelling", "analysis", 1)),
        ("quorpifcation", ("spelling", "quorpification", 1)),
        ("author:Quilfeather", ("spelling", "author:Quillfeather", 1)),
        ("quantun", ("spelling", "quantum", 3)),
        ("Sugar Is NOT All", ("title", 'title:"sugar is not all"', 1)),
        ('"cup cold"', ("words_apart", "cup cold", 3)),
        ("copper zzzqqq kettle", ("fewer_words", "copper kettle", 1)),
        ("cat:cs.DC cold kettles", ("fewer_words", "cat:cs.DC kettles", 1)),
        ("entanglment zzzqqq cup", ("fewer_words", "entanglement cup", 3)),
        ("10.1234/kettels", None),
        ("quantum", None),
        ("Quantun tea", None),
        ("kettles -copper", None),
        ("kettles AND sugar", None),
        ("the zzzqqq", None),
        ("zzzqqq", None),
    ],
)
def test_the_least_change_that_finds_more_is_offered(text, expected):
    assert offered(text) == expected


def test_a_search_of_some_days_is_not_relaxed():
    assert offered("copper kettle", until="2020-01-01") is None


def test_a_hidden_paper_suggests_no_word():
    set_hidden(paper=Paper.objects.get(title__contains="Sugar"), hidden=True)
    assert offered("quorpifcation") is None


def test_the_page_and_the_api_say_so_and_feeds_stay_exact(client):
    page = html.fromstring(client.get("/search/?q=entanglment").content)
    assert "Showing the papers for entanglement." in page.xpath("normalize-space(//*[@role='status'][a])")
    assert len(page.xpath("//article//mark")) == 3
    answer = client.get("/api/v1/search/?q=entanglment").json()
    assert (answer["results"], answer["instead"]["q"], len(answer["instead"]["results"])) == (
        [],
        "entanglement",
        3,
    )
    assert client.get("/api/v1/search/?q=entanglement").json()["instead"] is None
    assert not papers_matching("entanglment")


def test_beside_a_few_matches_another_spelling_is_only_suggested(client):
    page = html.fromstring(client.get("/search/?q=quantun").content)
    assert "Did you mean quantum?" in page.text_content()
    assert len(page.xpath("//article")) == 1


@pytest.mark.parametrize(
    "text", ["why does steam make my copper kettle whistle through its spout", KETTLES * 3]
)
def test_a_sentence_or_an_abstract_finds_the_nearest_papers(client, text):
    page = html.fromstring(client.get("/search/", {"q": text}).content)
    assert "closest" in page.text_content()
    assert page.xpath("string(//article//h3)") == "Whistling kettles"
    instead = client.get("/api/v1/search/", {"q": text}).json()["instead"]
    assert (instead["reason"], instead["results"][0]["title"]) == ("nearest", "Whistling kettles")
