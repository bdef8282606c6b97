from django.core.management import call_command

from market.models import Mention, Settlement
from papers import typesetting
from papers.edition import current_edition
from papers.imports import retypesetting
from papers.imports.storing import Stored, store_records
from papers.listing_states import complete_listings
from papers.models import Entry, Listing, Paper
from papers.records import DaySource, Kind
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, publish, record

ID = "2503.00001"


def entries():
    return set(Entry.objects.values_list("day", "category", "kind"))


def test_a_new_paper_is_typeset_and_listed_in_each_of_its_categories(db):
    store_records(
        [record(ID, title="On $x^2$", authors=r"Ren\'e Example and Bo Lee", categories=["cs.DC", "cs.OS"])]
    )
    paper = Paper.objects.get()
    assert "<math" in paper.title_html
    assert (paper.authors, paper.authors_raw) == (["René Example", "Bo Lee"], r"Ren\'e Example and Bo Lee")
    assert entries() == {(MONDAY, "cs.DC", Kind.NEW), (MONDAY, "cs.OS", Kind.CROSS_LIST)}


def test_storing_again_changes_nothing_not_even_the_stamp(db):
    records = [record(ID, categories=["cs.DC", "cs.OS"]), record(kind=Kind.REPLACEMENT, version=2)]
    store_records(records)
    before = current_edition().cache_version, list(Listing.objects.values()), list(Entry.objects.values())
    assert store_records(records) == Stored(unchanged=2)
    assert (
        current_edition().cache_version,
        list(Listing.objects.values()),
        list(Entry.objects.values()),
    ) == before


def test_the_latest_version_wins_in_either_order(db):
    store_records([record(ID, title="Second", version=2, day=WEDNESDAY, kind=Kind.REPLACEMENT)])
    assert Paper.objects.get().day is None
    store_records([record(ID, title="First", version=1)])
    assert Paper.objects.values_list("title", "version", "day").get() == ("Second", 2, MONDAY)
    assert entries() == {(MONDAY, "cs.DC", Kind.NEW), (WEDNESDAY, "cs.DC", Kind.REPLACEMENT)}


def test_a_late_cross_list_appears_only_where_it_is_announced(db):
    store_records([record(ID)])
    late = {"day": TUESDAY, "kind": Kind.CROSS_LIST, "cross_listed_in": ("cs.OS",)}
    store_records([record(ID, categories=["cs.DC", "cs.OS"], **late)])
    assert entries() == {(MONDAY, "cs.DC", Kind.NEW), (TUESDAY, "cs.OS", Kind.CROSS_LIST)}


def test_a_stated_day_replaces_an_estimate_and_never_the_reverse(db):
    estimate = record(ID, day_source=DaySource.ESTIMATE)
    store_records([estimate])
    store_records([record(ID, day=WEDNESDAY)])
    store_records([estimate])
    assert entries() == {(WEDNESDAY, "cs.DC", Kind.NEW)}


def test_a_listing_that_loses_its_only_paper_is_no_longer_complete(db):
    store_records([record(ID, day=TUESDAY)])
    complete_listings(days=[TUESDAY])
    store_records([record(ID, day=MONDAY)])
    assert Listing.objects.get(day=TUESDAY).state == Listing.State.PARTIAL


def test_old_ids_with_the_same_number_are_different_papers(db):
    store_records([record("cs/9808001"), record("cmp-lg/9808001")])
    assert Paper.objects.count() == 2


def test_retypesetting_resumes_and_leaves_settlements_alone(agent, monkeypatch, capsys):
    publish(TUESDAY, ["A torus."])
    Paper.objects.update(typesetter_version=typesetting.VERSION - 1, abstract="Now an agent, $x$.")
    settled = list(Settlement.objects.values()), list(Mention.objects.values())
    monkeypatch.setattr(retypesetting, "BATCH_SIZE", 4)

    assert retypesetting.retypeset_batch() == 4
    call_command("retypeset")
    assert "Typeset 7 paper(s)" in capsys.readouterr().out
    assert Paper.objects.filter(abstract_html__contains="<math").count() == 11

    publish(WEDNESDAY, [], of=1)
    assert (
        list(Settlement.objects.exclude(day=WEDNESDAY).values()),
        list(Mention.objects.values()),
    ) == settled
