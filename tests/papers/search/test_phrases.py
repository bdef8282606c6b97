import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.imports.storing import store_records
from papers.models import Paper
from papers.search import InvalidQuery, papers_matching
from papers.search.documents import search_text
from papers.search.phrase_counts import is_reindexing, papers_using
from papers.search.phrases import Abstracts, read_phrase
from tests.support.factories import record

SPELLINGS = [
    ["world model", "World-Models", "worldmodel"],
    ["fine-tuning dataset", "finetuning data sets", "fine tuning data-set"],
    ["state of the art", "state-of-the-art", "stateoftheart"],
    ["colour optimisation", "color optimization", "Colours optimisations"],
    ["modelling fibres", "modeling fiber"],
    ["Schrödinger bridge", "Schroedinger bridges", r"Schr\"odinger bridge", "Schrodinger bridge"],
    ["naïve café", "naive cafe"],
    ["ΛCDM", "LambdaCDM", r"$\Lambda$CDM", "Lambda-CDM"],
    ["Hα line", "Halpha lines", "H-alpha line"],
    ["GPT-4", "GPT4", "gpt 4"],
    ["KV cache", "KVCache", "kv-caches"],
    ["X-rays", "xray"],
    ["nonzorbic", "non-zorbic"],
    ["high-$T_c$", "high Tc"],
    ["C++"],
    ["C#"],
    ["a symmetric"],
    ["asymmetric"],
    ["3.5"],
    ["35"],
]


@pytest.mark.django_db
def test_spellings_are_one_phrase_and_every_way_of_counting_agrees():
    records = {
        text: record(title="Tea", abstract=f"See {text} here.") for group in SPELLINGS for text in group
    }
    store_records([*records.values(), record(title="World model", comments="World model")])
    abstracts = Abstracts(dict(Paper.objects.values_list("id", "search_text")))
    for group in SPELLINGS:
        expected = {records[text].id.key for text in group}
        assert len({(phrase.key, phrase.word_count) for phrase in map(read_phrase, group)}) == 1, group
        for phrase in map(read_phrase, group):
            assert {paper.id for paper in papers_matching(phrase.query)} == expected, phrase
            assert {paper.id for paper in papers_using(phrase)} == expected
            assert abstracts.using(phrase) == expected
    assert len({read_phrase(group[0]) for group in SPELLINGS}) == len(SPELLINGS)
    assert not is_reindexing()


@pytest.mark.django_db
def test_a_compound_of_unknown_words_is_found_joined_and_apart():
    store_records([record(abstract=text) for text in ("Quorpzorb.", "Quorp-zorbs.", "Quorp zorb.")])
    assert [papers_matching(text).count() for text in ("quorpzorb", "quorp-zorb", "quorp zorb")] == [3, 3, 3]


@pytest.mark.parametrize(
    ("text", "count"), [("fine-tuning", 1), ("large language models", 3), ("pre-trained data sets of tea", 4)]
)
def test_a_usual_compound_counts_as_one_word(text, count):
    assert read_phrase(text).word_count == count


@pytest.mark.parametrize("text", ["", '"*"', "tea " * 60])
def test_what_is_no_phrase_is_refused(text):
    with pytest.raises(InvalidQuery):
        read_phrase(text)


WORDS = [
    "data",
    "set",
    "sets",
    "fine",
    "tuning",
    "cache",
    "line",
    "on",
    "a",
    "4",
    "gpt",
    "zorb",
    "ü",
    "γ",
    "c++",
]
texts = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", "-", "", "_"])).map("".join),
    min_size=1,
    max_size=8,
).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts, st.sampled_from([" ", ""]))
def test_a_phrase_is_found_where_it_stands_and_equal_keys_look_for_the_same(text, hyphen):
    phrase, other = read_phrase(text), read_phrase(text.replace("-", hyphen))
    assert Abstracts({1: search_text(title="", abstract=f"See {text} here", authors=[])}).using(phrase) == {1}
    assert read_phrase(phrase.text).key == phrase.key
    if phrase == other:
        assert set(phrase.words.spellings) == set(other.words.spellings)
