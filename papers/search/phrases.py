"""Counting the papers that use a phrase: those that the search `abs:"the phrase"` finds. Imports no Django.

    phrase = read_phrase("World-Models")        raises InvalidQuery
    phrase.key, phrase.word_count, phrase.query "world model", 2, 'abs:"World-Models"'
    Abstracts(search_texts).using(phrase)       many phrases against a few thousand papers, in memory

`papers.search.phrase_counts` asks the database the same, and says whether the index is up to date.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from papers.search import compounds
from papers.search.conditions import Condition, holds
from papers.search.errors import InvalidQuery
from papers.search.folding import plain_words
from papers.search.query import MAX_WORDS, plain_text
from papers.search.terms import Words

LONGEST_PHRASE = 200
_SYNTAX = str.maketrans(dict.fromkeys('"“”„«»*${}\\', " "))


@dataclass(frozen=True)
class AbstractPhrase:
    """Two are equal if their keys are."""

    key: str  # the same for all spellings; compare by it, but show and store `text`
    text: str = field(compare=False)  # as typed, tidied; `read_phrase(text)` gives this phrase again
    word_count: int = field(compare=False)  # a compound that is often written as one word counts as one
    words: Words = field(compare=False, repr=False)

    @property
    def query(self) -> str:
        """The search that lists its papers."""
        return f'abs:"{self.text}"'

    @property
    def condition(self) -> Condition:
        return self.words.condition


def read_phrase(text: str) -> AbstractPhrase:
    """All of the text is the phrase: it has no operators, and no `*`."""
    if len(text) > LONGEST_PHRASE:
        raise InvalidQuery(f"A phrase can be at most {LONGEST_PHRASE} characters long.")
    text = "".join(character if character.isprintable() else " " for character in plain_text(text))
    text = " ".join(text.translate(_SYNTAX).replace("Date:", "Date ").split())
    if not 0 < len(plain_words(text)) < MAX_WORDS:
        raise InvalidQuery("Type a word or a few. Punctuation and symbols are not searched.")
    words = Words.typed(text, field="abstract")
    key = " | ".join(map(compounds.identity, words.readings))
    return AbstractPhrase(key, text, compounds.word_count(words.readings[0]), words)


class Abstracts:
    """Some papers, given as `{key: Paper.search_text}`."""

    def __init__(self, search_texts: Mapping[int, str]) -> None:
        self._texts = {key: f" {text} " for key, text in search_texts.items()}
        self._having: dict[str, list[int]] = defaultdict(list)
        for key, text in search_texts.items():
            for token in set(text.split()):
                self._having[token].append(key)

    def using(self, phrase: AbstractPhrase) -> set[int]:
        """The keys of those that use it."""
        spellings = [spelling.tokens for spelling in phrase.words.spellings] + [phrase.words.former]
        candidates: set[int] = set()
        for tokens in filter(None, spellings):
            fewest = min((self._having.get(token, []) for token in tokens), key=len)
            candidates.update(fewest)
        return {key for key in candidates if holds(phrase.condition, self._texts[key])}
