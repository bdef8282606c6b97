"""Finding the terms that recent abstracts use more than earlier ones. docs/proposals.md gives the method."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date

from market.constants import WINDOW
from market.proposals.significance import chance_of, recent_shares
from market.proposals.terms import Phrase, is_subject, key_of, neighbours, spellings_in, terms_in

FEWEST_GROUPS = 3
# Of the papers that use it, by its number of words. Authors put subjects in titles, and not filler.
LEAST_TITLE_SHARE = {1: 0.25, 2: 0.15, 3: 0.15}
FEW_PAPERS = 300  # recent ones; fewer have too few titles to tell subjects by
LEAST_RISE = 1.25
LEAST_USAGE = 1  # in 1,000 papers of the market's window, so that every trend can be proposed
MOST_IN_ONE_LISTING = 0.6
MOST_INSIDE_ANOTHER = 0.7
LUCKY_TERMS = 20  # a trend is so unlikely that chance would give at most this many, of all the terms tested
WEAKEST_CHANCE = 0.02
CLEAR_CHANCE = 0.05  # after multiplying by the number of terms tested


@dataclass(frozen=True, slots=True)
class Text:
    """What the method needs of a paper."""

    id: int
    day: date
    category: str
    authors: frozenset[str]
    title: str  # prose, as is the abstract
    abstract: str


@dataclass
class Evidence:
    """One term's papers, or all papers."""

    recent: list[Text] = field(default_factory=list)
    earlier: Counter[str] = field(default_factory=Counter)  # by category
    in_titles: int = 0
    days: Counter[date] = field(default_factory=Counter)

    @property
    def title_share(self) -> float:
        return self.in_titles / (len(self.recent) + self.earlier.total())


@dataclass(frozen=True)
class Rise:
    name: str
    other_forms: list[str]
    papers: list[Text]  # the recent ones, those with the term in their title first
    used_before: int
    chance: float  # of so many recent papers, had nothing changed
    is_clear: bool  # still unlikely, after allowing for the number of terms tested


def find_rises(
    recent: list[Text], earlier: Iterable[Text], *, known: Collection[str] = (), part_of: int = 0
) -> list[Rise]:
    """Strongest first, without the `known` forms. The earlier papers are read once and not kept.

    A small field that is `part_of` many recent papers is held to their standard, or it would show filler.
    """
    has_titles_enough = max(len(recent), part_of) >= FEW_PAPERS
    sources = [text.title if has_titles_enough else text.abstract for text in recent]
    by_term, everything = _gather(_candidates(sources), recent, earlier)
    window = sorted(everything.days)[-WINDOW:]
    fewest_uses = LEAST_USAGE * sum(everything.days[day] for day in window) / 1000
    share = recent_shares(Counter(text.category for text in recent), everything.earlier)
    subjects = {
        term: evidence
        for term, evidence in by_term.items()
        if len(evidence.recent) >= FEWEST_GROUPS
        and sum(evidence.days[day] for day in window) >= fewest_uses
        and (evidence.title_share >= LEAST_TITLE_SHARE[len(term)] or not has_titles_enough)
    }
    growth = LEAST_RISE * len(recent) / max(everything.earlier.total(), 1)
    chances = {
        term: _chance(evidence, share)
        for term, evidence in subjects.items()
        if len(evidence.recent) >= growth * evidence.earlier.total() and _is_spread_out(evidence.recent)
    }
    known_terms = {key_of(form) for form in known}
    kept: dict[Phrase, Rise] = {}
    for term in sorted(chances, key=lambda term: (chances[term], -len(term), term)):
        chance, evidence = chances[term], subjects[term]
        if chance > min(WEAKEST_CHANCE, LUCKY_TERMS / len(subjects)):
            break
        if (
            term not in known_terms
            and not _is_fragment(term, evidence)
            and not _repeats(term, evidence, kept)
        ):
            kept[term] = _describe(term, evidence, chance, is_clear=chance * len(subjects) <= CLEAR_CHANCE)
    return list(kept.values())


def _candidates(sources: list[str]) -> list[Phrase]:
    """Only terms that recur are counted, which keeps the memory small."""
    counts = Counter(term for prose in sources for term in set(terms_in(prose)))
    return [term for term, count in counts.items() if count > 1 and is_subject(term)]


def _gather(
    terms: list[Phrase], recent: list[Text], earlier: Iterable[Text]
) -> tuple[dict[Phrase, Evidence], Evidence]:
    by_term, everything = {term: Evidence() for term in terms}, Evidence()

    def uses(text: Text) -> Iterable[Evidence]:
        yield everything
        in_title = set(terms_in(text.title))
        for term in set(filter(by_term.__contains__, terms_in(text.abstract))):
            by_term[term].in_titles += term in in_title
            yield by_term[term]

    for text in recent:
        for evidence in uses(text):
            evidence.recent.append(text)
            evidence.days[text.day] += 1
    for text in earlier:
        for evidence in uses(text):
            evidence.earlier[text.category] += 1
            evidence.days[text.day] += 1
    return by_term, everything


def _chance(evidence: Evidence, share: dict[str, float]) -> float:
    recent = Counter(text.category for text in _one_for_each_group(evidence.recent))
    return chance_of(recent, evidence.earlier, share) if recent.total() >= FEWEST_GROUPS else 1


def _one_for_each_group(texts: list[Text]) -> list[Text]:
    """Papers are one group's if they share two authors, or one where either has no more than two."""
    kept = []
    by_author: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        if not any(
            len(text.authors & other.authors) > 1 or min(len(text.authors), len(other.authors)) <= 2
            for author in text.authors
            for other in by_author[author]
        ):
            kept.append(text)
        for author in text.authors:
            by_author[author].append(text)
    return kept


def _is_spread_out(texts: list[Text]) -> bool:
    """A conference's proceedings arrive on one day."""
    return max(Counter(text.day for text in texts).values()) <= math.ceil(MOST_IN_ONE_LISTING * len(texts))


def _is_fragment(term: Phrase, evidence: Evidence) -> bool:
    """Whether most papers have one word beside it ("speculative" has "decoding"), or a hyphen."""
    beside = Counter(word for text in evidence.recent for word in neighbours(term, text.abstract))
    return max(beside.values(), default=0) >= MOST_INSIDE_ANOTHER * len(evidence.recent)


def _repeats(term: Phrase, evidence: Evidence, kept: dict[Phrase, Rise]) -> bool:
    """Whether a stronger trend has the same papers, as an acronym's long form does."""
    ids = {text.id for text in evidence.recent}
    for other, rise in kept.items():
        shared = len(ids & {text.id for text in rise.papers})
        compared_with = max if set(term).isdisjoint(other) else min
        if shared >= MOST_INSIDE_ANOTHER * compared_with(len(ids), len(rise.papers)):
            return True
    return False


def _describe(term: Phrase, evidence: Evidence, chance: float, *, is_clear: bool) -> Rise:
    name, *other_forms = spellings_in(term, [text.abstract for text in evidence.recent])
    papers = sorted(evidence.recent, key=lambda text: (term not in terms_in(text.title), -text.id))
    return Rise(name, other_forms, papers, evidence.earlier.total(), chance, is_clear)
