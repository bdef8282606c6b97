import re
import subprocess
import sys
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.typesetting import lost_words, stray_markup
from papers.typesetting import split_authors, typeset, typeset_name

PIECES = [
    *"${}[]()^_&%#~`'\"<>\\ \n\0x1", "$$", "--", "**", "\\\\", r"\(", r"\)", r"\[", r"\]", r"\emph{", r"\it ",
    r"\text{", r"\frac", r"\sqrt", r"\left(", r"\right)", r"\operatorname{", r"\href{", r"\url{", r"\cite",
    r"\SI{", r"\unicode{", r"\'", r"\mine", r"\begin{align}", r"\end{align}", "https://a.example/", "&lt;",
    "&#1;", "<script>", "</math>", "javascript:", " and ",
]  # fmt: skip
SOURCES = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)
PROSE_TAGS = {"a", "b", "br", "code", "em", "i", "s", "span", "sub", "sup", "u"}
WORDS = st.text("abcdefgh", min_size=3, max_size=8)
SETTINGS = settings(max_examples=400, derandomize=True, deadline=None, database=None)


@SETTINGS
@given(SOURCES, st.booleans())
def test_any_source_gives_well_formed_markup_of_our_own(source, links):
    result = typeset(source, links=links)
    page = fromstring(f"<div>{result.html}</div>")
    in_formulas = {inner for math in page.iter("math") for inner in math.iter()}
    for element in list(page.iter())[1:]:
        assert element.tag.startswith("m") if element in in_formulas else element.tag in PROSE_TAGS
        assert not {"style", "id"} & set(element.attrib)
    for link in page.iter("a"):
        assert links
        assert link.get("href").startswith("https://")
        assert link.find(".//a") is None
    assert set(re.findall("&[^;]*;", result.html)) <= {"&amp;", "&lt;", "&gt;", "&quot;"}
    assert result.has_math == bool(in_formulas)
    assert "\n" not in result.text


@SETTINGS
@given(
    st.lists(st.tuples(WORDS, st.sampled_from([*"%&#~{}_^$<`", "--", r"\emph{", r"{\bf", r"\mine", "$x$"])))
)
def test_no_word_is_lost_whatever_stands_between_the_words(pairs):
    text = typeset(" ".join(f"{word} {mark}" for word, mark in pairs)).text
    assert re.search(".*".join(word for word, _ in pairs), text)


@SETTINGS
@given(SOURCES)
def test_any_author_string_gives_trimmed_names(source):
    for name in filter(None, [typeset_name(source), *split_authors(source)]):
        assert name == " ".join(name.split())
        assert any(character.isalpha() for character in name)


@SETTINGS
@given(
    st.lists(
        st.tuples(WORDS, WORDS, st.sampled_from(["", " (A, B and C)", " (1,2)", " (A (B), C)"])), min_size=1
    )
)
def test_names_survive_joining_and_splitting(people):
    names = [f"{given.title()} {family.title()}" for given, family, _ in people]
    raw = ", ".join(name + affiliation for name, (_, _, affiliation) in zip(names, people, strict=True))
    assert split_authors(raw) == names


@pytest.mark.parametrize(
    "tex",
    [
        r"\def\a{x}\a",
        r"\let\a\b",
        r"\renewcommand{\a}{x}",
        r"\DeclareMathOperator{\a}{x}",
        "x" * 2001,
        "{" * 31 + "x" + "}" * 31,
        r"\sqrt" * 61 + " x",
        r"\frac a" * 61 + " x",
        r"\left(" * 31 + "x" + r"\right)" * 31,
    ],
    ids=lambda tex: tex[:20],
)
def test_a_formula_past_a_limit_is_shown_as_typed(tex):
    assert typeset(f"${tex}$").html == f'<code class="tex">${tex}$</code>'


SMALL_STACK = r"""
import threading
from concurrent.futures import ThreadPoolExecutor
from papers.typesetting import typeset

UNITS = ["a)", "a!", "∑", r"\int ",
         "(", "{(}", r"\langle ", r"\bigl(", r"\sin(", r"\ket(",
         r"\bra\abs ", "⟦", "{", r"\sqrt", r"\sqrt[", r"\hat ", r"\text{",
         r"\displaystyle ", r"\xrightarrow ", r"\not ", r"x^\binom ", r"\emph{", r"\def\a#1{\a{#1#1}}\a{x}"]
SOURCES = [f"${unit * times} x$ end" for unit in UNITS for times in (29, 59, 1990 // len(unit))]
SOURCES.append("\\emph{" * 5000 + "end")
threading.stack_size(128 << 10)
with ThreadPoolExecutor(1) as pool:
    assert all(result.text.endswith("end") for result in pool.map(typeset, SOURCES))
"""


def test_nesting_and_unclosed_brackets_neither_kill_nor_stall_a_small_thread():
    """In a process of its own, so that a crash is one failure. The timeout only ends a stall."""
    subprocess.run(
        [sys.executable, "-c", SMALL_STACK], cwd=Path(__file__).parents[3], check=True, timeout=120
    )


def test_the_benchmark_notices_lost_words_and_stray_markup():
    assert lost_words("Up by 5% overall", "Up by 5") == ["overall"]
    assert lost_words("the cat, the dog", "the cat, dog") == ["the"]
    assert lost_words("$5 for each run of $k$", "<math><mi>5foreachrunof</mi></math>k") == ["for each run"]
    assert lost_words(r"\emph{Caf\'e} open", "<em>Café</em> open") == []
    assert stray_markup("$x", "$x") == "$x"
    assert stray_markup(r"\emph{a}", r"\emph{a}")
    assert stray_markup("$5", "$5") is None
