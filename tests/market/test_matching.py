import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from market.matching import Matcher, prose_of, runs_of
from papers.typesetting import typeset

MATCHER = Matcher(
    {
        "agent": "agent",
        "agents": "agent",
        "token": "token",
        "amp": "amp",
        "hole": "hole",
        "black hole": "black-hole",
        "black hole mass": "black-hole-mass",
    }
)


def highlighted(tex):
    return MATCHER.highlight(typeset(tex).html, lambda word, again: f'<a data-word="{word}{"*" * again}">')


def marks(tex):
    return re.findall(r'<a data-word="([^"]+)">(.*?)</a>', highlighted(tex))


@pytest.mark.parametrize(
    "tex",
    ["Agent", "multi-agent", "the agent's plan", "the agent’s plan", "AGENTS", "user/agent", "a---agent",
     r"\emph{agent}", r"\textbf{A}gent", "$n$-agent", "(agent)"],
)  # fmt: skip
def test_a_form_matches_a_whole_run_in_any_case(tex):
    assert MATCHER.words_in(typeset(tex).html) == {"agent"}


@pytest.mark.parametrize(
    "tex",
    ["agentic", "AgentWare", "token2vec", "reagent", "agenté", r"\textbf{Agent}Ware", r"$\text{agent}$",
     r"$\frac{agent}{$", "https://example.org/agent", r"\url{https://example.org/agent}", "R&D"],
)  # fmt: skip
def test_longer_runs_formulas_and_addresses_do_not_match(tex):
    assert MATCHER.words_in(typeset(tex).html) == set()
    assert marks(tex) == []


def test_every_use_is_highlighted_and_repeats_are_marked():
    assert marks("Agent token agents.") == [("agent", "Agent"), ("token", "token"), ("agent*", "agents")]


def test_overlapping_terms_all_count_and_the_longest_is_highlighted():
    tex = "The black-hole mass."
    assert MATCHER.words_in(typeset(tex).html) == {"hole", "black-hole", "black-hole-mass"}
    assert marks(tex) == [("black-hole-mass", "black-hole mass")]


@pytest.mark.parametrize("tex", ["It is black. Hole two.", "black, hole", "black $x$ hole"])
def test_a_term_does_not_cross_punctuation_or_a_formula(tex):
    assert MATCHER.words_in(typeset(tex).html) == {"hole"}


pieces = ["agent", "Agents", "token", "s", " ", "-", "&", "<", "$x$", r"\emph{", "}", "https://a.org/", "."]


@given(st.lists(st.sampled_from(pieces), max_size=20).map("".join))
def test_what_is_highlighted_is_what_pays_and_the_text_is_untouched(tex):
    html = typeset(tex).html
    before, after = (etree.fromstring(f"<p>{each}</p>") for each in (html, highlighted(tex)))
    assert "".join(after.itertext()) == "".join(before.itertext())
    assert {word.rstrip("*") for word in after.xpath("//@data-word")} == MATCHER.words_in(html)


awkward = ["ab", "AB", "b", "a", "İ", "Σ", "σ", "é", "1", " ", "-", "_", ". ", "<b>", "&lt;"]


@given(st.lists(st.sampled_from(awkward), max_size=14).map("".join))
def test_the_quick_search_finds_what_reading_every_run_would(html):
    forms = {"ab", "a", "b", "a b", "ab ab", "aς", "σ", "é"}
    runs = [run.lower() for run in runs_of(prose_of(html))]
    written = {*runs, *map(" ".join, pairwise(runs))}
    assert Matcher({form: form for form in forms}).words_in(html) == forms & written
