from datetime import date

import pytest

from papers import schedule, taxonomy
from papers.caching import using_cache
from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.listing_states import await_listings, complete_listings
from papers.models import Paper
from papers.phrases.counting import keys_counted, points_by_archive, points_of
from papers.phrases.days import charted_days
from papers.records import Kind
from papers.search.phrases import read_phrase
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, publish, record
from tests.support.phrases import load_estimated

pytestmark = pytest.mark.django_db
PHRASE = read_phrase("world model")
JANUARY = schedule.weekdays(date(2024, 1, 1), date(2024, 1, 8))


@pytest.fixture
def mixed():
    uses = {"abstract": "World-models, and a world model again."}
    records = [
        record(categories=["cs.LG", "cs.AI", "stat.ML"], **uses),
        record(categories=["cs.DC"], title="A world model in the title alone"),
        record(categories=["math.NA", "cs.LG"], **uses),
        record(categories=["astro-ph.GA"], **uses),
        record(categories=["quant-ph"]),
    ]
    store_records(records)
    complete_listings(days=[MONDAY])
    return records


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("", (3, 5)),
        ("cs", (1, 2)),
        ("grp_cs", (1, 2)),
        ("cs.LG", (1, 1)),
        ("cs.AI", (0, 0)),
        ("math", (1, 1)),
        ("grp_physics", (1, 2)),
        ("physics", (0, 0)),
        ("quant-ph", (0, 1)),
    ],
)
def test_a_paper_counts_once_under_its_primary_category(mixed, code, counts):
    subject = taxonomy.subject(code) if code else None
    assert points_of(PHRASE, subject) == [(MONDAY, *counts)]
    assert len(keys_counted(PHRASE, subject, MONDAY, MONDAY)) == counts[0]


def test_replacements_and_late_cross_lists_are_not_new(mixed):
    again = {"day": TUESDAY, "abstract": mixed[0].abstract, "categories": ["cs.LG", "cs.RO"]}
    store_records([record(mixed[0].id.text, kind=Kind.CROSS_LIST, cross_listed_in=("cs.RO",), **again)])
    store_records([record(mixed[2].id.text, kind=Kind.REPLACEMENT, version=2, **again)])
    publish(TUESDAY, [], of=2, settle=False)
    assert points_of(PHRASE) == [(MONDAY, 3, 5), (TUESDAY, 0, 2)]


def test_each_archive_has_a_point_on_each_complete_listing(mixed):
    publish(TUESDAY, ["A world model."], of=3, settle=False)
    load_estimated(TUESDAY)
    load_estimated(JANUARY[0])
    assert points_by_archive(PHRASE) == {
        "astro-ph": [(MONDAY, 1, 1), (TUESDAY, 0, 0)],
        "cs": [(MONDAY, 1, 2), (TUESDAY, 1, 3)],
        "math": [(MONDAY, 1, 1), (TUESDAY, 0, 0)],
        "quant-ph": [(MONDAY, 0, 1), (TUESDAY, 0, 0)],
    }
    assert points_by_archive(PHRASE, [TUESDAY]) == {"cs": [(TUESDAY, 1, 3)]}


def test_an_empty_site_has_no_points():
    assert (points_of(PHRASE), points_by_archive(PHRASE)) == ([], {})


def test_cached_counts_follow_late_and_hidden_papers(mixed):
    def counted():
        with using_cache():
            return points_of(PHRASE)

    assert counted() == [(MONDAY, 3, 5)]
    store_records([record(abstract="A late world model.")])
    assert counted() == [(MONDAY, 4, 6)]
    set_hidden(paper=Paper.objects.get(id=mixed[0].id.key), hidden=True)
    assert counted() == [(MONDAY, 3, 5)]


def test_a_day_that_is_arriving_or_from_one_feed_is_left_out(mixed):
    store_records([record(day=day, abstract="A world model.") for day in [TUESDAY, WEDNESDAY] * 10])
    await_listings(days=[WEDNESDAY])
    assert [point.day for point in points_of(PHRASE)] == [MONDAY]
    assert charted_days().left_out == (TUESDAY, WEDNESDAY)


def test_estimated_days_are_charted_but_not_one_that_was_cut_short():
    for day in JANUARY[:-1]:
        load_estimated(day, using=2, of=30)
    load_estimated(JANUARY[-1], using=10, of=10)
    assert points_of(PHRASE) == [(day, 2, 30) for day in JANUARY[:-1]]
    assert charted_days().left_out == (JANUARY[-1],)


def test_papers_picked_from_a_day_do_not_stand_for_it():
    for day in JANUARY:
        load_estimated(day, using=15, of=15, step=5)
    assert points_of(PHRASE) == []


def test_estimated_papers_do_not_join_a_complete_listing(mixed):
    load_estimated(MONDAY, using=20)
    assert points_of(PHRASE) == [(MONDAY, 3, 5)]
