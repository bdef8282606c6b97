"""Best match first. The index sorts matches into tiers, and a score orders each tier.

Both depend only on the query and the paper. So the order is the same on both databases, and does not shift
under a cursor when papers arrive.
"""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from papers.search.conditions import AllOf, Condition, Phrase, any_of, holds
from papers.search.documents import IN_TITLE, REPEATED, fields_of
from papers.search.lexicon import FUNCTION_WORDS, rarity_of
from papers.search.query import Query
from papers.search.terms import Words

# BM25F, with its usual constants and the usual lengths in characters of arXiv's titles and abstracts
SATURATION = 1.2
LENGTH_MATTERS = 0.75
USUAL_TITLE, USUAL_ABSTRACT = 90, 1150
TITLE_WEIGHT = 3
PAIR_WEIGHT = 0.5  # of two words that stand together as in the query
AS_TYPED = 1.5  # a title with the very letters and hyphens, not only their stems
A_MONTH_NEWER = 1.0005


def tiers(query: Query) -> list[Condition]:
    """Between them they hold each match once."""
    tests = tier_tests(query)
    matches = query.condition
    return [
        AllOf((*tests[rank : rank + 1], *matches.wanted), (*matches.unwanted, *tests[:rank]))
        for rank in range(len(tests) + 1)
    ]


@lru_cache(maxsize=32)
def tier_tests(query: Query) -> list[Condition]:
    """A match is in the tier of the first that it passes. There are none if no words were asked for."""
    groups = [words for options in query.wanted if (words := _words_among(Query((options,))))]
    if not groups:
        return []
    telling = [words for words in groups if not _is_function_word(words[0])] or groups
    in_title = tuple(any_of(term.within(IN_TITLE) for term in words) for words in telling)
    repeated = AllOf(tuple(any_of(map(_repeated, words)) for words in telling))
    if len(groups) == 1:
        return [query.as_title, AllOf((*in_title, repeated)), *in_title, repeated]
    if any(len(words) > 1 or words[0].is_prefix for words in groups):
        return [query.as_title, AllOf((*in_title, repeated)), AllOf(in_title), repeated, any_of(in_title)]
    together = Words(tuple(word for (term,) in groups for word in term.words))
    return [
        query.as_title,
        AllOf((together.within(IN_TITLE), repeated)),
        any_of((together.within(IN_TITLE), *together.in_names)),
        AllOf(in_title),
        AllOf((together.within(""), repeated)),
        any_of((together.within(""), repeated)),
        any_of(in_title),
    ]


def tier_of(search_text: str, tests: list[Condition]) -> int:
    """What the index would say."""
    padded = f" {search_text} "
    return next((tier for tier, test in enumerate(tests) if holds(test, padded)), len(tests))


class Scorer:
    def __init__(self, query: Query) -> None:
        self._typed = query.text.replace('"', "").lower()
        terms = _words_among(query)
        self._sought = [_sought(term.spellings, _weight(term)) for term in terms]
        for left, right in pairwise(terms):
            pair = replace(right.in_text, tokens=left.in_text.tokens + right.in_text.tokens)
            self._sought.append(_sought([pair], PAIR_WEIGHT * min(_weight(left), _weight(right))))

    def __call__(self, key: int, title_text: str, search_text: str) -> int:
        """Higher is better. A whole number, so that a cursor can hold it."""
        title, abstract = fields_of(search_text)
        in_title = TITLE_WEIGHT / (1 + LENGTH_MATTERS * (len(title) / USUAL_TITLE - 1))
        in_abstract = 1 / (1 + LENGTH_MATTERS * (len(abstract) / USUAL_ABSTRACT - 1))
        score = 0.01
        for weight, spellings in self._sought:
            uses = in_title * sum(map(title.count, spellings))
            uses += in_abstract * sum(map(abstract.count, spellings))
            score += weight * uses / (uses + SATURATION)
        if self._typed in title_text.lower():
            score *= AS_TYPED
        year, month = divmod(key // 1_000_000, 100)
        return round(1000 * (math.log(score) + (12 * year + month) * math.log(A_MONTH_NEWER)))


def _sought(spellings: list[Phrase], weight: float) -> tuple[float, list[str]]:
    return weight, [spelling.padded for spelling in spellings]


def _weight(term: Words) -> float:
    return 0.1 + sum(map(rarity_of, term.in_text.tokens))


def _words_among(query: Query) -> list[Words]:
    return [term for term in query.terms if isinstance(term, Words) and not term.notes_only]


def _is_function_word(term: Words) -> bool:
    return FUNCTION_WORDS.issuperset(term.in_text.tokens)


def _repeated(term: Words) -> Condition:
    """The abstract dwells on it, or at least on each of its words."""
    return any_of(
        AllOf(
            tuple(
                Phrase((REPEATED + token,), spelling.is_prefix)
                for token in [each for each in spelling.tokens if each not in FUNCTION_WORDS]
                or spelling.tokens
            )
        )
        for spelling in term.spellings
    )
