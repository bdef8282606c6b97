"""Each quick path gives what the plain one would."""

import re
from datetime import date

import pytest
from django.db import IntegrityError, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from market.matching import Matcher
from papers import inserting, selecting
from papers.models import Listing
from papers.reading.models import ReadMark
from papers.search import marking
from papers.search.conditions import Phrase
from papers.search.folding import stem

WORDS = ["a", "as", "fly", "flies", "Matrices", "matrix", "cache", "caches", "x1", "1", "hole", "whole", "é"]
GAPS = [" ", "  ", "-", ", ", "_", "", "’", "–", "\xa0", "≈"]
texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)).map("".join), max_size=12).map(
    "".join
)
phrases = st.builds(
    Phrase,
    st.lists(st.sampled_from(WORDS).map(str.lower).map(stem), min_size=1, max_size=2).map(tuple),
    st.booleans(),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts, phrases)
def test_plain_text_is_marked_as_any_other(text, phrase):
    assert marking.mark(text, [phrase]) + " ж" == marking.mark(text + " ж", [phrase])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts)
def test_the_matcher_finds_every_run_that_is_a_word(text):
    words = {word.lower() for word in WORDS[::2]}
    runs = set(re.findall(r"[^\W_]+", text.lower()))
    assert Matcher({word: word for word in words}).words_in(text) == words & runs


def test_inserted_rows_read_back_alike_by_queryset_and_by_plain_sql(owner, monkeypatch):
    monkeypatch.setattr(inserting, "_MOST_PARAMETERS", 9)
    mark = {"user_id": owner.pk, "day": date(2025, 1, 2), "made_at": "2025-01-02 03:04:05+00:00"}
    lists = [[], [1, 2], ["tab\t, slash \\, 100%s, é"], [None], {"a": "\n"}]
    inserting.insert_rows(ReadMark, [mark | {"papers": papers} for papers in lists])
    expected = list(ReadMark.objects.order_by("id").values_list("day", "papers", "made_at"))
    assert [papers for _, papers, _ in expected] == lists
    found = selecting.objects(ReadMark, "WHERE user_id = %s ORDER BY id", owner.pk)
    assert [(each.day, each.papers, each.made_at) for each in found] == expected


def test_columns_left_out_get_their_defaults_and_a_clash_is_djangos_error(db):
    inserting.insert_rows(Listing, [{"day": date(2025, 1, 2)}])
    assert list(Listing.objects.values_list("state", "revision")) == [("partial", 0)]
    with pytest.raises(IntegrityError), transaction.atomic():
        inserting.insert_rows(Listing, [{"day": date(2025, 1, 2)}])
