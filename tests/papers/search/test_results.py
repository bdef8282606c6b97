from datetime import date

import pytest

from papers.imports.storing import store_records
from papers.search import InvalidQuery, index, read_search, results, search_page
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


def test_relevance_outweighs_age_and_age_breaks_ties():
    best_first = [
        record("1503.00001", title="Tea", abstract="Yes."),
        record("1603.00001", title="Tea in cups", abstract="Tea, tea and tea."),
        record("1703.00001", title="Tea pots", abstract="Of tea."),
        record("2503.00001", title="A long report on many drinks, with a word on tea", abstract="Yes."),
        record("1803.00001", title="Cups", abstract="Tea, tea and tea."),
        record("2503.00003", title="Mugs", abstract="Some tea."),
        record("2403.00001", title="Jugs", abstract="Some tea."),
        record("2503.00004", title="Pans", abstract="Some tea. " + "And much else. " * 60),
        record("2503.00005", title="Urns", comments="Shown at Tea 2025"),
    ]
    store_records(best_first)
    assert titles(q="tea", sort="best") == [each.title for each in best_first]


@pytest.mark.parametrize("text", ["cold tea", "tea", "cold OR tea", '"cold tea" -pots', "te* cold"])
def test_the_index_sorts_many_matches_as_python_sorts_few(monkeypatch, text):
    texts = ["Cold tea", "Tea when cold", "Cold tea, cold tea, cold teas", "Tea", "Pots"]
    store_records([record(title=title, abstract=abstract) for title in texts for abstract in texts])
    monkeypatch.setattr(results, "BATCH", 3)
    few = page(q=text, sort="best").papers
    monkeypatch.setattr(results, "_newest", lambda *_: [results.Cursor(0, 0)] * (results.MOST_COUNTED + 1))
    assert page(q=text, sort="best").papers == few


def test_an_old_paper_on_the_subject_leads_more_new_mentions_than_are_scored():
    store_records([record(title=f"Tea {n}") for n in range(105)])
    store_records([record("0901.0001", title="On tea", abstract="Tea is tea, and tea.")])
    assert titles(q="tea", sort="best")[0] == "On tea"
    first = page(100, q="tea", sort="best")
    rest = page(100, q="tea", sort="best", after=str(first.next))
    assert (len({*first.papers, *rest.papers}), rest.next) == (106, None)


@pytest.mark.parametrize("title", ["Tea -- a primer", "Tea in Andr{á}s's pots", "Tea --and milk"])
def test_a_pasted_title_comes_first_as_typed_and_as_shown(title):
    store_records([record(title=title), record(title=f"{title} again", abstract=f"{title}. " * 3)])
    shown = titles(q="tea")[-1]
    assert titles(q=title, sort="best")[0] == titles(q=shown, sort="best")[0] == shown


def test_pasted_ids_keep_their_order_over_pages():
    store_records([record(f"2503.0000{n}", title=f"T{n}") for n in (1, 2, 3)])
    text = "2503.00002; 2503.00009 2503.00003\narXiv: 2503.00001 [cs.DC] 2503.00002"
    first = page(2, q=text)
    assert [paper.title for paper in first.papers + page(2, q=text, after=str(first.next)).papers] == [
        "T2",
        "T3",
        "T1",
    ]


@pytest.mark.parametrize("sort", ["newest", "best"])
def test_paging_gives_each_match_once_even_as_papers_arrive(sort):
    store_records([record(title="Tea" if n % 2 else "Cups", abstract="Tea.") for n in range(7)])
    expected = page(q="tea", sort=sort).papers
    found = page(3, q="tea", sort=sort)
    seen = list(found.papers)
    while found.next:
        store_records([record(title="Tea", abstract="Late.")])
        found = page(3, q="tea", sort=sort, after=str(found.next))
        seen += found.papers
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
        ({"q": "(" * 7 + "tea"}, "at most 6 deep"),
        ({"q": " ".join(f"2503.{n:05}" for n in range(101))}, "at most 100 ids"),
        ({"q": "tea submittedDate:2025"}, "one range of days"),
        ({"q": "tea lastUpdatedDate:[20250101 TO 20250102]"}, "one range of days"),
        ({"q": "tea OR submittedDate:[20250101 TO 20250102]"}, "cannot go with OR"),
        ({"q": "tea submittedDate:[20251301 TO *]"}, "is not a day"),
        ({"q": "cat: physic"}, "no category called “physic”"),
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
