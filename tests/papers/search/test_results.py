from datetime import date

import pytest

from papers.imports.storing import store_records
from papers.search import InvalidQuery, index, read_search, search_page
from tests.support.factories import FRIDAY, MONDAY, TUESDAY, WEDNESDAY, record

pytestmark = pytest.mark.django_db


def page(size=30, **parameters):
    return search_page(read_search(parameters), size=size)


def titles(**parameters):
    return [paper.title_text for paper in page(**parameters).papers]


def test_best_match_puts_titles_and_phrases_first():
    best_first = [
        record(title="Cold tea", abstract="Yes."),
        record(title="Tea, when cold", abstract="Yes."),
        record(title="Cups", abstract="Of cold teas."),
        record(title="Tea", abstract="It is cold."),
        record(title="Pots", abstract="Tea is cold."),
    ]
    store_records(best_first)
    expected = [each.title for each in best_first]
    assert titles(q="cold tea", sort="best") == expected
    assert titles(q="cold tea") == expected[::-1]


@pytest.mark.parametrize("sort", ["newest", "best"])
def test_paging_gives_each_match_once_even_as_papers_arrive(sort):
    store_records([record(title="Tea" if n % 2 else "Cups", abstract="Tea.") for n in range(7)])
    expected = page(q="tea", sort=sort).papers
    results = page(3, q="tea", sort=sort)
    seen = list(results.papers)
    while results.next:
        store_records([record(title="Tea", abstract="Late.")])
        results = page(3, q="tea", sort=sort, after=str(results.next))
        seen += results.papers
    assert seen == expected and len(seen) == 7


@pytest.mark.parametrize(("glance", "most_read"), [(1, 2), (1, 200), (2, 3), (400, 2500)])
def test_a_match_behind_the_newest_papers_is_found(monkeypatch, glance, most_read):
    monkeypatch.setattr(index, "GLANCE", glance)
    monkeypatch.setattr(index, "NEWEST_READ", most_read)
    store_records([record(title="Tea"), record(), record(), record(title="Teas")])
    assert titles(q="tea") == ["Teas", "Tea"]


def test_a_range_of_days_includes_both_ends_whatever_the_order_of_ids():
    days = {"held": FRIDAY, "mon": MONDAY, "tue": TUESDAY, "undated": None, "wed": WEDNESDAY}
    store_records([record(title=title, abstract="Tea.", day=day) for title, day in days.items()])
    assert titles(q="tea", since="2025-03-04", until="2025-03-05") == ["wed", "tue"]
    assert titles(q="tea", since="5 March 2025") == ["wed", "held"]
    assert titles(until="2025/3/3") == titles(until="Monday 3rd March 2025") == ["mon"]
    assert titles(q="tea", since=str(date.max)) == titles(q="tea", until=str(date.min)) == []


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({}, "Type a word"),
        ({"q": "?!"}, "Type a word"),
        ({"q": "x" * 501}, "at most 500 characters"),
        ({"q": "a " * 61}, "at most 60 words"),
        ({"q": "aaa* bbb* ccc* ddd* eee*"}, "at most 4 words that end in"),
        ({"q": "-cat:grp_physics " * 5}, "at most 200 categories"),
        ({"q": "cat:physic"}, "no category called “physic”"),
        ({"q": "tea", "since": "03/04/2025"}, "ambiguous; write 2025-03-04 or 2025-04-03"),
        ({"q": "tea", "until": "soon"}, "not a date such as"),
        ({"q": "tea", "since": "2025-03-04", "until": "2025-03-03"}, "before the first"),
        ({"q": "tea", "sort": "oldest"}, "“newest” or “best”"),
        ({"q": "tea", "after": "9" * 30}, "not a place in the results"),
    ],
)
def test_a_refusal_names_its_cause(parameters, reason):
    with pytest.raises(InvalidQuery, match=reason):
        read_search(parameters)
