"""The phrases that an interest goes by: those that its papers share, and the site's other papers do not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log, sqrt

import numpy as np

from papers.picks.engine.background import Background
from papers.picks.engine.stop_words import STOP_WORDS
from papers.picks.engine.terms import TITLE_COUNTS, Text, prose, word_terms
from papers.search.folding import regular_stems

LONGEST_PHRASE = 3  # words, of which "mixture-of-experts" is one
LONGEST_SPELLING = 40  # letters
COMPARED = 150  # the most used phrases
COMMON = 0.08  # the share of all papers from which a word, such as "efficient", makes a poor name
ESTABLISHED = 4  # papers of the site, from which two words are a term and not just neighbours
SHARED_FROM = 3  # papers, from which the jargon of only one of them makes a poor name
PART = 0.45  # a phrase gives way to a longer one that this share of its papers use
_WORD_OR_MARK = re.compile(r"[^\W_]+(?:[-–][^\W_]+)*|\S")
_UNFINISHED = re.compile(r"(?:[^e]ed|[^abimop]ly|ive|able|aware|driven|free|level|scale)\Z", re.IGNORECASE)
_SYMBOL = re.compile(r"[^\W\d_][₀-₉]*")  # α or x₁, which alone names nothing
_VAGUE = frozenset(regular_stems("approach framework method performance task technique new"))

Stems = tuple[str, ...]


@dataclass(frozen=True)
class _Phrase:
    weight: float
    papers: int
    times: int
    spellings: Counter[str]

    @property
    def spelling(self) -> str:
        """With the fewest capitals, since a title's say nothing."""
        return min(self.spellings, key=lambda each: (sum(map(str.isupper, each)), -self.spellings[each]))


def name_words(background: Background, texts: Sequence[Text], *, count: int) -> list[str]:
    """The most telling first, and none that repeats a word."""
    phrases = _counted(texts)
    if len(texts) == 1 and texts[0].title:  # its abstract only tells which words of the title matter
        in_title = {key for key, _ in _phrases_in(texts[0].title)}
        phrases = {key: phrase for key, phrase in phrases.items() if key in in_title}
        phrases = {key: phrase for key, phrase in phrases.items() if phrase.times > 1} or phrases
    scores = _scored(background, phrases, len(texts))
    chosen: list[str] = []
    taken: set[str] = set()
    for best in sorted(scores, key=scores.__getitem__, reverse=True):
        if not taken.isdisjoint(_roots(best)):
            continue
        wholes = [each for each in scores if _completes(each, best, phrases) and not taken & _roots(each)]
        whole = max(wholes, key=lambda each: scores[each] * len(each), default=best)
        chosen.append(phrases[whole].spelling)
        taken |= _roots(whole)
        if len(chosen) == count:
            break
    return chosen


def _completes(whole: Stems, part: Stems, phrases: dict[Stems, _Phrase]) -> bool:
    if not set(part) < set(whole):
        return False
    longer, shorter = phrases[whole], phrases[part]
    is_shared = longer.papers >= max(PART * shorter.papers, min(shorter.papers, 2))
    return is_shared and longer.times >= min(shorter.times, 2)


def _roots(phrase: Stems) -> set[str]:
    return {stem[:5] for stem in phrase if stem not in STOP_WORDS}


def _counted(texts: Sequence[Text]) -> dict[Stems, _Phrase]:
    """Only the most used."""
    weights: dict[Stems, list[float]] = defaultdict(list)  # in each paper that has it
    spellings: dict[Stems, list[str]] = defaultdict(list)
    for text in texts:
        own: dict[Stems, float] = defaultdict(float)
        for part, weight in (text.title, TITLE_COUNTS), (text.abstract, 1):
            for key, spelling in _phrases_in(part):
                own[key] += weight
                spellings[key].append(spelling)
        for key, weight in own.items():
            weights[key].append(weight**0.7)
    return {
        key: _Phrase(sum(weights[key]), len(weights[key]), len(spellings[key]), Counter(spellings[key]))
        for key in sorted(weights, key=lambda key: -sum(weights[key]))[:COMPARED]
    }


def _phrases_in(text: str) -> Iterator[tuple[Stems, str]]:
    """None spans a mark of punctuation or a word that says nothing."""
    ending: list[tuple[Stems, str]] = []  # at this word, the longest first
    for word in _WORD_OR_MARK.findall(prose(text).replace("--", "–")):
        if not (own := _stems_of(word)):
            ending = []
            continue
        ending = [(key + own, f"{spelling} {word}") for key, spelling in ending[1 - LONGEST_PHRASE :]]
        ending.append((own, word))
        for phrase in ending:
            if len(phrase[1]) <= LONGEST_SPELLING:
                yield phrase


@lru_cache(20_000)
def _stems_of(word: str) -> Stems:
    found = tuple(regular_stems(word))
    is_telling = any(len(stem) > 1 and not stem.isdigit() and stem not in STOP_WORDS for stem in found)
    return found if is_telling and word[0].isalnum() else ()


def _scored(background: Background, phrases: dict[Stems, _Phrase], papers: int) -> dict[Stems, float]:
    words, _, pairs = word_terms([stem for key in phrases for stem in (*key, "")])
    uses = np.where([words, pairs], [background.uses_of(words), background.uses_of(pairs)], 0).tolist()
    telling = np.where(words, background.telling(words), 0).tolist()
    scores, start = {}, 0
    for key, phrase in phrases.items():
        of_words, of_pairs = ([n for n in each[start : start + len(key)] if n] for each in uses)
        tells = max(telling[start : start + len(key)])
        start += len(key) + 1
        spelling, rarest = phrase.spelling, min(of_words + of_pairs)
        if " " in spelling and phrase.times < 2 and min(of_pairs, default=0) < ESTABLISHED:
            continue
        if _SYMBOL.fullmatch(spelling) or (len(key) > 1 and (key[-1] in _VAGUE or _is_unfinished(spelling))):
            continue
        score = phrase.weight * sqrt(phrase.papers) * log((len(background) + 2) / (rarest + 1) + 1)
        is_coined = phrase.papers == 1 and rarest == 1  # as a system's name is
        is_common = rarest > max(COMMON * len(background), phrase.papers)
        is_stray = phrase.papers == 1 and papers >= SHARED_FROM
        is_weak = is_coined or is_common or is_stray or key[-1] in _VAGUE or _is_unfinished(spelling)
        scores[key] = score * min(tells, 1) * (0.3 if is_weak else 1) * (1.5 if " " in spelling else 1)
    return scores


def _is_unfinished(spelling: str) -> bool:
    """It ends as an adjective does, such as "quality-aware"."""
    return bool(_UNFINISHED.search(spelling))
