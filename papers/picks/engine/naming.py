"""The phrases that an interest goes by: those that its papers share, and the site's other papers do not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log, sqrt

import numpy as np

from papers.picks.engine.background import Background
from papers.picks.engine.stop_words import STOP_WORDS
from papers.picks.engine.terms import TITLE_COUNTS, Text, prose, word_terms
from papers.search.folding import stems

LONGEST_PHRASE = 3  # words, of which "mixture-of-experts" is one
LONGEST_SPELLING = 40  # letters
COMPARED = 150  # the most used phrases
COMMON = 0.08  # the share of all papers from which a word, such as "efficient", makes a poor name
ESTABLISHED = 4  # papers of the site, from which two words are a term and not just neighbours
PART = 0.45  # a phrase gives way to a longer one that this share of its papers use
_WORD_OR_MARK = re.compile(r"[^\W_]+(?:(?:--?|–)[^\W_]+)*|\S")
_UNFINISHED = re.compile(r"(?:[^e]ed|[^abimop]ly|ive|able|aware|driven|free|level|scale)\Z", re.IGNORECASE)
_VAGUE = frozenset(stems("approach framework method performance task technique new"))

Stems = tuple[str, ...]


@dataclass
class _Phrase:
    weight: float = 0
    papers: int = 0
    times: int = 0
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def spelling(self) -> str:
        """With the fewest capitals, since a title's say nothing."""
        return min(self.spellings, key=lambda each: (sum(map(str.isupper, each)), -self.spellings[each]))


def name_words(background: Background, texts: Sequence[Text], *, count: int) -> list[str]:
    """The most telling first, and none that repeats a word."""
    if len(texts) == 1 and texts[0].title:  # nothing tells which words of one abstract matter
        texts = [Text(texts[0].title)]
    phrases = _counted(texts)
    scores = _scored(background, phrases)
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
    return longer.papers >= PART * shorter.papers and longer.times >= min(shorter.times, 2)


def _roots(phrase: Stems) -> set[str]:
    return {stem[:5] for stem in phrase if stem not in STOP_WORDS}


def _counted(texts: Sequence[Text]) -> dict[Stems, _Phrase]:
    phrases: dict[Stems, _Phrase] = defaultdict(_Phrase)
    for text in texts:
        weights: dict[Stems, float] = defaultdict(float)
        for part, weight in (text.title, TITLE_COUNTS), (text.abstract, 1):
            for key, spelling in _phrases_in(part):
                weights[key] += weight
                phrases[key].times += 1
                phrases[key].spellings[spelling] += 1
        for key, weight in weights.items():
            phrases[key].weight += weight**0.7
            phrases[key].papers += 1
    most_used = sorted(phrases, key=lambda key: -phrases[key].weight)[:COMPARED]
    return {key: phrases[key] for key in most_used}


def _phrases_in(text: str) -> Iterator[tuple[Stems, str]]:
    """None spans a mark of punctuation or a word that says nothing."""
    run: list[str] = []
    for word in _WORD_OR_MARK.findall(prose(text)):
        run = [*run, word][-LONGEST_PHRASE:] if _stems_of(word) else []
        for start in range(len(run)):
            if len(spelling := " ".join(run[start:]).replace("--", "–")) <= LONGEST_SPELLING:
                yield sum(map(_stems_of, run[start:]), ()), spelling


@lru_cache(20_000)
def _stems_of(word: str) -> Stems:
    found = tuple(stems(word))
    is_telling = any(len(stem) > 1 and not stem.isdigit() and stem not in STOP_WORDS for stem in found)
    return found if is_telling and word[0].isalnum() else ()


def _scored(background: Background, phrases: dict[Stems, _Phrase]) -> dict[Stems, float]:
    words, _, pairs = word_terms([stem for key in phrases for stem in (*key, "")])
    uses = np.where([words, pairs], [background.uses_of(words), background.uses_of(pairs)], 0).tolist()
    scores, start = {}, 0
    for key, phrase in phrases.items():
        of_words, of_pairs = ([n for n in each[start : start + len(key)] if n] for each in uses)
        start += len(key) + 1
        spelling, rarest = phrase.spelling, min(of_words + of_pairs)
        if " " in spelling and phrase.times < 2 and min(of_pairs, default=0) < ESTABLISHED:
            continue
        if len(key) > 1 and (key[-1] in _VAGUE or _is_unfinished(spelling)):
            continue
        score = phrase.weight * sqrt(phrase.papers) * log((len(background) + 2) / (rarest + 1) + 1)
        is_coined = phrase.papers == 1 and rarest == 1  # as a system's name is
        is_common = rarest > max(COMMON * len(background), phrase.papers)
        is_weak = is_coined or is_common or key[-1] in _VAGUE or _is_unfinished(spelling)
        scores[key] = score * (0.3 if is_weak else 1) * (1.5 if " " in spelling else 1)
    return scores


def _is_unfinished(spelling: str) -> bool:
    """It ends as an adjective does, such as "quality-aware"."""
    return bool(_UNFINISHED.search(spelling))
