"""The same cases run on SQLite and, with TEST_DATABASE_URL, on PostgreSQL."""

import pytest

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.listings import listing_page
from papers.models import Paper
from papers.scopes import Scope
from papers.search import papers_matching, read_search, search_page
from papers.search.names import author_query
from tests.support.factories import record

pytestmark = pytest.mark.django_db

PAPERS = {
    "holes": record(
        title="Black holes in a teacup",
        abstract=r"Spin slows the $\gamma$-ray glow of CO$_2$ near Schr\"odinger's kettle. It analyses eV.",
        authors=("John Ronald Smith", "Zoë Łącka"),
        categories=("gr-qc", "astro-ph.HE"),
    ),
    "cache": record(
        title="Caches for tired GPUs",
        abstract="A hole in the black box hides two theories of 3.5 queues. Vortices, subhaloes, spectra.",
        authors=("J. K. Smith", "Ann Williams", "Xiao-Ming Wu"),
        categories=("cs.DC",),
    ),
    "tea": record(
        title="On tea",
        abstract="Black-hole kettles, as John Smith foretold. 量子计算. Spectral Qwen2.5 GWs.",
        authors=("Jane Smith", "Piet van der Berg Jr.", "Teapot Collaboration"),
        categories=("math.NA",),
    ),
}


def found(text):
    keys = list(papers_matching(text).order_by("-id").values_list("id", flat=True))
    for sort in ("newest", "best"):
        page = search_page(read_search({"q": text, "sort": sort}))
        assert sorted((paper.id for paper in page.papers), reverse=True) == keys
    return " ".join(name for name, paper in PAPERS.items() if paper.id.key in keys)


@pytest.fixture(autouse=True)
def _papers(db):
    store_records(list(PAPERS.values()))


CASES = {
    "words": {
        "black hole": "holes cache tea",
        "BLACK teacup": "holes",
        "kettle smith": "holes tea",
        "teacup queue": "",
        "tea": "tea",
        "tea*": "holes tea",
        "3.5": "cache",
        "量子": "tea",
    },
    "plurals": {"cache gpu theory": "cache", "teacups": "holes", "boxes": "cache", "william": ""},
    "irregular plurals": {
        "vortex subhalo": "cache",
        "spectrum": "cache",
        "GW": "tea",
        "EVs": "",
        "analyzes": "holes",
        "vortic*": "cache",
        "spectra*": "cache tea",
    },
    "a name and its number": {"Qwen 2.5": "tea", "Qwen 2.6": "", "Qwen 2.5 kettle": "tea"},
    "initials in quotes": {'"A. Williams"': "cache", '"A Williams"': "", '"B. Williams"': ""},
    "accents and TeX": {
        "schrodinger": "holes",
        "SCHRÖDINGER": "holes",
        "Schro\u0308dinger’s": "holes",
        r"Schr\"odinger": "holes",
        "zoe lacka": "holes",
        "gamma-ray": "holes",
        r"$\gamma$ ray": "holes",
        "CO2": "holes",
    },
    "phrases": {
        '"black hole"': "holes tea",
        "“black hole”": "holes tea",
        "black-hole": "holes tea",
        '"black hole': "holes tea",
        '"hole black"': "",
        '"teacup spin"': "",
        '"kettle john"': "",
        '"smith zoe"': "",
        '"ann williams"': "cache",
        'title:"black hole"': "holes",
        "ti:kettle": "",
    },
    "exclusion and OR": {
        "black -kettle": "cache",
        'black -"black hole"': "cache",
        "-teacup": "cache tea",
        "black NOT teacup": "cache tea",
        "black AND NOT (teacup OR queue)": "tea",
        "teacup OR queue": "holes cache",
        "(teacup OR queue) AND kettle": "holes",
        "black - teacup": "holes",
        "smith -author:williams -cat:gr-qc": "tea",
    },
    "categories": {
        "cat:cs.DC": "cache",
        "CAT: CS.dc": "cache",
        "cat:astro-ph": "holes",
        "cat:astro-ph.*": "holes",
        "cat:cs.NA": "tea",
        "cat:grp_physics black": "holes",
        "cat:gr-qc,cs.DC": "holes cache",
    },
    "authors": {
        "author:smith": "holes cache tea",
        "author:kettle": "",
        "au:Smith_K": "",
        "au:Smith_John": "holes cache",
        'author:"John Smith"': "holes cache",
        'author:"Smith, John"': "holes cache",
        "author:Smith, John": "holes cache",
        "author:Smith, John teacup": "holes",
        'author:"Smith John"': "holes",
        'author:"John R. Smith"': "holes",
        "author:John R. Smith": "holes",
        "author:Smith J. teacup": "holes",
        "author:Wu X. OR teacup": "holes cache",
        "author:J. Smith": "holes cache tea",
        "author:Smith, J. R.": "holes",
        "author:J.K. Smith": "cache",
        'author:"Smith JK"': "cache",
        'author:"Smith J. K."': "cache",
        'author:"K. Smith"': "",
        'author:"Ann Smith"': "",
        'author:"Xiaoming Wu"': "cache",
        "author:Wu, X.": "cache",
        "author:X.-M. Wu": "cache",
        'author:"Wu, Ming"': "",
        'author:"van der Berg"': "tea",
        'author:"van der Berg, P."': "tea",
        'author:"teapot collaboration"': "tea",
        "au:Lacka OR au:Wu": "holes cache",
    },
}


@pytest.mark.parametrize("kind", CASES)
def test_a_query_finds_just_the_papers_that_it_describes(kind):
    assert {text: found(text) for text in CASES[kind]} == CASES[kind]


def test_an_id_finds_its_paper():
    assert found(f"https://arxiv.org/abs/{PAPERS['tea'].id.text}v2") == "tea"


def test_a_hidden_paper_is_not_found():
    set_hidden(paper=Paper.objects.get(id=PAPERS["tea"].id.key), hidden=True)
    assert found("kettle") == "holes"
    assert found(PAPERS["tea"].id.text) == ""


def test_blank_text_narrows_nothing_and_refused_text_matches_nothing():
    assert papers_matching(" ").count() == 3
    assert not papers_matching("?!")
    assert not papers_matching("cat:nonsense")


def test_matches_can_narrow_a_listing():
    page = listing_page(Scope(), among=papers_matching("queue"))
    assert [card.paper.id for card in page.cards] == [PAPERS["cache"].id.key]


@pytest.mark.parametrize("suffix", ["Jr.", "III", "3rd"])
def test_a_suffix_is_no_surname(suffix):
    assert author_query(f"Bo Sample {suffix}") == f'author:"Sample, Bo, {suffix}"'
