"""Papers, watches and mutes that release 1 stored."""

from importlib import import_module

import pytest
from django.apps import apps

from papers.imports.retypesetting import retypeset_batch
from papers.imports.storing import store_records
from papers.models import Paper
from papers.reading.models import Filters, Watch
from papers.search import papers_matching, read_search, search_page
from papers.search.phrase_counts import is_reindexing
from tests.support.factories import record

pytestmark = pytest.mark.django_db

AS_RELEASE_1_STORED = "colour in c _ fine tuning at t c _ +colour +in +c @ann @lee _ lee.ann lee.ann. lee_a"


def found(*texts):
    counts = [search_page(read_search({"q": text, "sort": "best"})).count for text in texts]
    assert counts == [papers_matching(text).count() for text in texts]
    return counts


def test_a_paper_is_found_before_it_is_indexed_again_and_better_after():
    paper = record(
        title="Colour in C++", abstract="Fine-tuning at $T_c$.", authors=("Ann Lee",), comments="Quuxfest"
    )
    store_records([paper])
    Paper.objects.update(search_text=AS_RELEASE_1_STORED, typesetter_version=6)
    always = ("colour", "ti:C++", "finetuning", "abs:T_c", 'author:"Lee, A."', "Colour in C++", "cat:cs.DC")
    assert is_reindexing()
    assert found(*always) == [1] * len(always)
    assert found("color", "Tc", "quuxfest") == [0, 0, 0]
    retypeset_batch()
    assert not is_reindexing()
    assert found(*always, "color", "Tc", "quuxfest") == [1] * (len(always) + 3)
    assert found("abs:colour", "C#") == [0, 0]


def test_new_comments_replace_the_old_and_outlast_a_source_without_any():
    store_records([record("2503.00001", comments="Submitted")])
    store_records([record("2503.00001", comments="Accepted")])
    store_records([record("2503.00001", title="Tea", version=2)])
    assert found("submitted", "accepted tea") == [0, 1]


def test_a_stored_abs_goes_on_searching_everything(owner):
    for value in ('abs:tea -Abstract:"abs:x" slabs:y', "abs:milk", "all:milk"):
        Watch.objects.create(user=owner, kind="search", value=value)
    Filters.objects.create(user=owner, mutes=["(abs:tea OR cup)", "absent"])
    import_module("papers.search.migrations.0003_keep_what_readers_stored").keep_meanings(apps, None)
    assert [watch.value for watch in Watch.objects.all()] == [
        'all:tea -all:"abs:x" slabs:y',
        "abs:milk",
        "all:milk",
    ]
    assert Filters.objects.get().mutes == ["(all:tea OR cup)", "absent"]
