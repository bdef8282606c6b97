"""What counts when a paper is judged, and what is said of it, on a site of some size."""

import numpy as np
import pytest

from papers.picks.corpus import Day
from papers.picks.engine import merging, scoring
from papers.picks.engine.background import build_background
from papers.picks.engine.candidates import candidates
from papers.picks.engine.lessons import Lesson, description_text
from papers.picks.engine.naming import name_words
from papers.picks.engine.terms import Text, count_terms
from papers.picks.judging import Judge, Verdict
from tests.support.subjects import WORDS, text_on

TEXTS = [
    Text(title, abstract + " We deduce it." * (subject == "knots"))
    for subject in WORDS
    for title, abstract in (text_on(subject, number) for number in range(60))
]


@pytest.fixture(scope="module")
def background():
    return build_background(range(len(TEXTS)), [TEXTS])


def verdict(background, given, papers):
    """On `papers`, whose keys count up from 1,000. She has given some papers, or typed some words."""
    if isinstance(given, str):
        judge = Judge(background, [Lesson([], 0, description_text(given))], {})
    else:
        judge = Judge(background, [Lesson(list(range(len(given))), len(given))], dict(enumerate(given)))
    day = Day(np.arange(len(papers)) + 1000, papers, candidates(background, papers), background)
    fits = scoring.fit(judge.taste, day.candidates, day.keys)
    return Verdict(judge, day, *merging.merged(fits, np.zeros(1)))


def test_her_words_count_for_more_in_a_title_than_as_often_in_an_abstract(background):
    entitled = Text("Comet of comet", "Hive of hive of hive of hive of hive.")
    mentioned = Text("Hive of hive", "Comet of comet of comet of comet of comet.")
    assert not (count_terms([entitled]).matrix != count_terms([mentioned]).matrix).nnz
    first, second = verdict(background, TEXTS[:5], [entitled, mentioned]).scores
    assert first > 1.1 * second > 0


def test_one_word_of_a_typed_phrase_does_not_make_a_pick(background):
    abstract = " ".join(f"filler{number}" for number in range(60))
    papers = [Text("Tidal disruption events", abstract), Text("Cameras", f"Events, events. {abstract}")]
    judged = verdict(background, "tidal disruption events", papers)
    assert judged.good() == {1000} and judged.scores[1] > 0.05


def test_a_word_that_papers_use_only_in_passing_is_no_reason(background):
    paper = Text("Knots", "A knot, a knot. We deduce it.")
    [reason] = verdict(background, TEXTS[60:65], [paper]).reasons([1000])
    assert reason.words == ["knot"]


def test_a_variable_is_no_word_but_a_named_quantity_is():
    assert not len(count_terms([Text("", "x₁, a_n")]).terms)
    assert len(count_terms([Text("", "H₀")]).terms) and len(count_terms([Text("", "T_c")]).terms)


def test_a_symbol_alone_is_no_name(background):
    text = Text("On α and X₁ for braids", "Both α and X₁ bound braids, and α bounds X₁.")
    assert name_words(background, [text], count=3) == ["braids"]


def test_a_name_says_what_papers_share_before_the_jargon_of_one(background):
    jargon = Text("Zeeman lobes", "Of Zeeman lobes. " * 9)
    hers = [jargon, Text("On centaurs"), Text("Of centaurs")]
    known = build_background(range(len(TEXTS) + 4), [[*TEXTS, *hers, jargon]])
    assert name_words(known, hers, count=2) == ["centaurs", "Zeeman lobes"]


def test_a_word_that_two_papers_share_is_not_lengthened_into_the_phrase_of_one(background):
    hers = [Text("On centaur rings", "Of centaur rings."), Text("On centaurs", "Of centaurs, and centaurs.")]
    assert name_words(background, hers, count=1) == ["centaurs"]
