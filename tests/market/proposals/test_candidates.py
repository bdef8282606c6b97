from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from market.matching import Matcher, normal_form, runs_of
from market.proposals.candidates import read_candidate, split_forms
from market.proposals.refusals import InvalidForms, InvalidWord
from peerrev.core.refusals import Refusal


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("torus", "tori"), ("sheaf", "sheaves"), ("matrix", "matrices"), ("galaxies", "galaxy"),
        ("hypothesis", "hypotheses"), ("polyhedron", "polyhedra"), ("supernova", "supernovae"),
        ("tumor", "tumours"), ("quantisation", "quantization"), ("fibre bundle", "fiber bundles"),
        ("dataset", "data sets"), ("multi-agent", "multiagent"), ("degree of freedom", "degrees of freedom"),
        ("Schrödinger", "Schroedinger"), ("Kahler", "Kähler"), ("LLM", "LLMs"),
    ],
)  # fmt: skip
def test_plurals_and_other_spellings_are_forms(name, form):
    assert read_candidate(name, [form]).other_forms == (normal_form(form),)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("sheaf", "model"), ("agent", "agentic"), ("benchmark", "benchmarking"), ("world model", "model"),
        ("world model", "language models"), ("LLM", "large language model"), ("tour", "tor"),
        ("sheaf", "sheaves model"), ("fort", "for"), ("thes", "the"),
    ],
)  # fmt: skip
def test_another_word_cannot_be_bundled_in_as_a_form(name, form):
    with pytest.raises(InvalidForms):
        read_candidate(name, [form])


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((text, "Numbers and dates") for text in ["2026", "3.14", "21st", "forty two", "March 3"]),
        ("1990s", "Numbers and dates"), ("½", "Numbers and dates"),
        ("NeurIPS 2026", "Numbers and dates"), ("C++", "only letters"), ("Alzheimer's", "only letters"),
        ("<b>", "only letters"), ("a\x00b", "only letters"), ("state-of-the-art", "at most 3 words"),
        ("x" * 61, "at most 60"), ("of the", "says nothing"), ("x", "says nothing"), ("  ", "Type the word"),
    ],
)  # fmt: skip
def test_what_cannot_be_listed_is_told_why(name, why):
    with pytest.raises(InvalidWord, match=why):
        read_candidate(name)


@pytest.mark.parametrize("name", ["GPT-5", "3D", "two-photon", "COVID-19", "AI"])
def test_a_name_may_have_a_number_in_it(name):
    assert read_candidate(name).name == name


@pytest.mark.parametrize("typed", ["halos, haloes", "Halos;HALOES,", "halos haloes", " halo, halos ,haloes"])
def test_forms_are_read_however_they_are_separated(typed):
    assert read_candidate(" “halo” ", split_forms(typed)).forms == ("halo", "haloes", "halos")


def test_a_flood_of_forms_is_refused():
    with pytest.raises(InvalidForms, match="at most 7"):
        read_candidate("halo", [f"halo{number}" for number in range(5000)])


@given(st.text(max_size=12) | st.text("abİΣßé1 -–_'", max_size=8))
def test_whatever_is_accepted_is_found_where_it_is_written(name):
    try:
        candidate = read_candidate(name)
    except Refusal:
        return
    assert Matcher({candidate.form: "it"}).words_in(f"({candidate.name})") == {"it"}


@given(st.text("ab -–,_\n", max_size=12))
def test_trends_join_runs_into_terms_just_where_the_matcher_does(prose):
    runs = runs_of(prose)
    assert (("a", "b") in pairwise(runs)) == bool(Matcher({"a b": "it"}).words_in(prose))
