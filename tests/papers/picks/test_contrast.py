"""A site large enough for her papers to be set against its others. Most tests' sites are not."""

import numpy as np
import pytest

from papers.picks.engine import scoring
from papers.picks.engine.background import build_background
from papers.picks.engine.candidates import candidates
from papers.picks.engine.terms import Text
from tests.support.subjects import WORDS, text_on

SUBJECTS = np.repeat(list(WORDS), 60)
TEXTS = [Text(*text_on(subject, number)) for number, subject in enumerate(SUBJECTS)]
COMETS = [Text(*text_on("comets", f"hers {number}")) for number in range(5)]


@pytest.fixture(scope="module")
def background():
    assert len(TEXTS) >= scoring.TINY_SITE
    return build_background(range(len(TEXTS)), [TEXTS])


@pytest.fixture(autouse=True)
def only_the_contrast(monkeypatch):
    monkeypatch.setattr(scoring, "CONTRAST_SHARE", 1)


def fits(background, liked, disliked=(), *, are_new=False):
    examples = background.features([*liked, *disliked])
    taste = scoring.learn(
        background, examples, [range(len(liked))], disliked=range(len(liked), len(examples))
    )
    keys = np.arange(len(TEXTS)) + are_new * len(TEXTS)
    return scoring.fit(taste, candidates(background, TEXTS), keys)[:, 0]


def test_it_puts_her_subject_first(background):
    assert set(SUBJECTS[np.argsort(-fits(background, COMETS))[:20]]) == {"comets"}


def test_a_paper_loses_nothing_for_having_been_one_of_the_others(background):
    gain = (fits(background, COMETS) - fits(background, COMETS, are_new=True))[SUBJECTS == "comets"]
    assert gain.sum() > 0 and (gain == 0).any()


def test_a_dislike_counts_against_a_paper_like_it(background):
    before = fits(background, COMETS, are_new=True)
    best = int(before.argmax())
    assert fits(background, COMETS, [TEXTS[best]], are_new=True)[best] < 0.8 * before[best]


def test_words_that_the_site_has_never_seen_fit_nothing(background):
    assert not fits(background, [Text("Zymurgy of quokkas")]).any()
