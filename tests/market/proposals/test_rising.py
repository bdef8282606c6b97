import itertools
from datetime import date, timedelta

import pytest

from market.proposals import rising
from market.proposals.rising import Text, find_rises

_ids = itertools.count()


def papers(count, abstract="Nothing here.", *, title=None, category="cs.LG", authors=None, days=5):
    texts = []
    for number in range(count):
        key, day = next(_ids), date(2025, 3, 3) + timedelta(days=number % days)
        byline = frozenset(authors or [f"Author {key}"])
        texts.append(Text(key, day, category, byline, title or abstract, abstract))
    return texts


def rises(recent, earlier=(), **options):
    return find_rises(
        [*recent, *papers(400 - len(recent))], [*earlier, *papers(400 - len(earlier))], **options
    )


def names(*arguments, **options):
    return [rise.name for rise in rises(*arguments, **options)]


def test_a_rising_term_comes_once_whole_with_its_plural():
    recent = [*papers(7, "A flux rope."), *papers(5, "Flux ropes."), *papers(30, "A knot.")]
    (rise,) = rises(recent, [*papers(1, "Two flux ropes."), *papers(28, "A knot.")])
    assert (rise.name, rise.other_forms, len(rise.papers), rise.used_before) == (
        "flux rope",
        ["flux ropes"],
        12,
        1,
    )
    assert rise.chance == pytest.approx(14 / 2**13)  # 12 or more heads in 13 tosses


def test_the_stronger_evidence_comes_first_and_only_that_is_called_clear():
    steady = [*papers(5, "On primes."), *papers(5, "On genes.")]
    found = rises([*papers(6, "On Kelvin."), *papers(20, "On knots."), *steady], steady)
    assert [(rise.name, rise.is_clear) for rise in found] == [("knots", True), ("Kelvin", False)]


@pytest.mark.parametrize("filler", ["Towards a novel framework.", "In 2026.", "December 24.", "Crucially."])
def test_stock_phrases_numbers_and_dates_are_no_trend(filler):
    assert names(papers(20, filler)) == []


def test_what_nobody_puts_in_a_title_is_filler():
    assert names(papers(20, "We delve.", title="On it.")) == []
    assert names(papers(20, "We delve.")) == ["delve"]


def test_a_listed_term_is_no_trend_and_nor_are_its_parts():
    assert names(papers(20, "Black holes."), known=["black hole"]) == []


def test_a_piece_of_a_term_too_long_to_list_is_no_trend():
    assert names(papers(20, "Cosmic microwave background anisotropy.")) == []


def test_the_tail_of_many_compounds_is_no_trend():
    recent = [text for head in ("Text", "Pose", "Depth") for text in papers(4, f"{head}-conditioned flow.")]
    assert names(recent) == []


def test_a_term_too_rare_to_be_listed_is_no_trend_yet():
    recent = [*papers(6, "A knot."), *papers(394)]
    assert len(find_rises(recent, papers(5600))) == 1
    assert find_rises(recent, papers(5601)) == []


def test_one_groups_burst_is_no_trend():
    assert names(papers(20, "A knot.", authors=["Ann Example", "Bo Example", "Cy Example"])) == []


def test_one_days_burst_is_no_trend():
    assert names(papers(20, "A knot.", days=1)) == []


def test_a_field_that_merely_grew_is_no_trend():
    def field(size):
        return [*papers(size, "A knot.", category="math.GT"), *papers(size, category="math.GT")]

    assert names(field(150), field(15)) == []


def test_a_small_site_does_without_titles():
    recent = [*papers(6, "An erasure.", title="On it."), *papers(34)]
    assert len(recent) < rising.FEW_PAPERS
    assert [rise.name for rise in find_rises(recent, papers(40))] == ["erasure"]
