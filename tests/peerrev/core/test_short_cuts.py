"""Each quick path gives what the plain one would."""

import re
from datetime import date

import pytest
from django.db import IntegrityError, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from market.matching import Matcher
from papers.imports.storing import store_records
from papers.listings import day_summaries, entries_in, neighbouring_days
from papers.models import Listing, Paper
from papers.reading.models import ReadMark
from papers.records import Kind
from papers.scopes import parse_scope
from peerrev.core import bulk_insert, sql
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, record

WORDS = ["a", "as", "fly", "flies", "Matrices", "matrix", "cache", "caches", "x1", "1", "hole", "whole", "é"]
GAPS = [" ", "  ", "-", ", ", "_", "", "’", "–", "\xa0", "≈", "γ", "\xad", "中 "]
texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)).map("".join), max_size=12).map(
    "".join
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts)
def test_the_matcher_finds_every_run_that_is_a_word(text):
    words = {word.lower() for word in WORDS[::2]}
    runs = set(re.findall(r"[^\W_]+", text.lower()))
    assert Matcher({word: word for word in words}).words_in(text) == words & runs


def test_inserted_rows_read_back_alike_by_queryset_and_by_plain_sql(owner, monkeypatch):
    monkeypatch.setattr(bulk_insert, "_MOST_PARAMETERS", 9)
    mark = {"user_id": owner.pk, "day": date(2025, 1, 2), "made_at": "2025-01-02 03:04:05+00:00"}
    lists = [[], [1, 2], ["tab\t, slash \\, 100%s, é"], [None], {"a": "\n"}]
    bulk_insert.insert_rows(ReadMark, [mark | {"papers": papers} for papers in lists])
    expected = list(ReadMark.objects.order_by("id").values_list("day", "papers", "made_at"))
    assert [papers for _, papers, _ in expected] == lists
    found = sql.objects(ReadMark, "WHERE user_id = %s ORDER BY id", owner.pk)
    assert [(each.day, each.papers, each.made_at) for each in found] == expected


def test_columns_left_out_get_their_defaults_and_a_clash_is_djangos_error(db):
    bulk_insert.insert_rows(Listing, [{"day": date(2025, 1, 2)}])
    assert list(Listing.objects.values_list("state", "revision")) == [("partial", 0)]
    with pytest.raises(IntegrityError), transaction.atomic():
        bulk_insert.insert_rows(Listing, [{"day": date(2025, 1, 2)}])


SCOPES = ["", "cs.DC", "cs.DC+cs.OS", "math"]
DAYS = [MONDAY, TUESDAY, WEDNESDAY, THURSDAY]
listed = st.tuples(
    st.integers(1, 6),
    st.sampled_from(DAYS[:3]),
    st.lists(st.sampled_from(["cs.DC", "cs.OS", "math.CO"]), min_size=1, unique=True),
    st.sampled_from([Kind.NEW, Kind.NEW, Kind.REPLACEMENT]),
)


@settings(max_examples=25)
@given(st.lists(listed, min_size=1, max_size=10), st.sampled_from(SCOPES))
def test_a_days_counts_and_neighbours_are_those_of_its_visible_entries(db, listings, codes):
    with transaction.atomic():
        for serial, day, categories, kind in listings:
            store_records([record(f"2503.0000{serial}", day=day, categories=categories, kind=kind)])
        Paper.objects.filter(arxiv_id="2503.00001").update(is_hidden=True)
        scope = parse_scope(codes)
        entries = list(entries_in(scope).filter(paper__is_hidden=False))
        summaries = day_summaries(scope, DAYS)
        for day in DAYS:
            new, crossed, replaced = (
                {entry.paper_id for entry in entries if (entry.day, entry.kind) == (day, kind)}
                for kind in Kind
            )
            found = summaries[day]
            assert (found.new, found.cross_listed, found.replaced) == (
                len(new),
                len(crossed - new),
                len(replaced),
            )
            assert neighbouring_days(scope, day) == (
                max((entry.day for entry in entries if entry.day < day), default=None),
                min((entry.day for entry in entries if entry.day > day), default=None),
            )
        transaction.set_rollback(True)
