import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.imports.storing import store_records
from papers.models import Paper
from papers.search import InvalidQuery, papers_matching, parse_query, read_search, search_page
from papers.search.folding import fold
from papers.search.marking import mark
from papers.search.names import author_query
from papers.search.terms import Words
from papers.typesetting import typeset
from tests.support.factories import record

SYNTAX = [
    *"\"'“”-−*:,.()[]{}\\$%_+@#&|!^<>\0\n ", " ", " ", " OR ", " AND ", " NOT ", "NEAR(", "<->", ":*",
    "author:", "title:", "cat:", "cs.DC", "tea", "Smith", "J.", "Jr.", "é", "ß", "γ", "量", "ﷺ", "2503.00001",
]  # fmt: skip
queries = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=3), max_size=12).map("".join)


@pytest.mark.django_db
def test_no_query_causes_an_error(client):
    store_records([record(title=r"Tea and $\gamma$", authors=("J. Smith",))])

    @settings(max_examples=120)
    @given(queries, st.sampled_from(["newest", "best"]))
    def check(text, sort):
        assert papers_matching(text).count() in (0, 1)
        assert client.get("/search/", {"q": text, "sort": sort}).status_code in (200, 302, 400)

    check()


@pytest.mark.django_db
@pytest.mark.parametrize("sort", ["newest", "best"])
def test_the_largest_queries_that_are_allowed_run(sort):
    store_records([record(title="Tea")])
    words = [f"w{n}" for n in range(29)]
    for text in (" ".join(f"-{w} -x{w}" for w in words), " OR ".join(words), "cat:grp_physics,cs,math"):
        assert search_page(read_search({"q": f"{text} -tea", "sort": sort})).papers == []


@pytest.mark.django_db
@settings(max_examples=40)
@given(st.text(min_size=1, max_size=12), st.lists(st.sampled_from(SYNTAX), max_size=7).map("".join))
def test_a_paper_is_found_by_its_own_title_and_through_its_author_links(title, name):
    Paper.objects.all().delete()
    store_records([record(title=title.replace("\0", ""), authors=(name.replace("\0", ""),))])
    paper = Paper.objects.get()
    for text in [f'title:"{fold(paper.title_text)}"', *map(author_query, paper.authors)]:
        try:
            parse_query(text)
        except InvalidQuery:
            continue
        assert papers_matching(text).exists(), text


@given(st.text())
def test_folding_twice_changes_nothing_and_leaves_no_syntax(text):
    words = fold(text).split()
    assert fold(fold(text)).split() == words
    assert all(word.isalnum() for word in words)


@given(st.lists(st.sampled_from(["tea", "mi", "amp", " ", "&", "<", "$x$", "$tea$", r"\emph{tea}", "-"])))
def test_marking_adds_marks_and_nothing_else(parts):
    html = typeset("".join(parts)).html
    phrases = [Words(words).in_text for words in [("tea",), ("mi",), ("amp",), ("tea", "x")]]
    marked = mark(html, phrases)
    assert re.sub("</?mark>", "", marked) == html
    for whole in re.findall(r"<math.*?</math>|&[^;]*;", marked):
        assert "mark>" not in whole
