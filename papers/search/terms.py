"""The kinds of thing that a query can ask for, and the tokens that each looks up."""

from dataclasses import dataclass

from papers.search.conditions import AnyOf, Condition, Phrase, in_category
from papers.search.documents import IN_NAME, IN_TITLE, name_tokens
from papers.search.folding import plain_words, stem
from papers.search.names import read_name


@dataclass(frozen=True, slots=True)
class Words:
    """A word or a phrase."""

    words: tuple[str, ...]
    is_prefix: bool = False
    title_only: bool = False

    @property
    def in_text(self) -> Phrase:
        return Phrase(tuple(map(stem, self.words)), self.is_prefix)

    @property
    def in_title(self) -> Phrase:
        return Phrase(tuple(IN_TITLE + token for token in self.in_text.tokens), self.is_prefix)

    @property
    def in_names(self) -> tuple[Phrase, ...]:
        if self.title_only:
            return ()
        return (Phrase(tuple(IN_NAME + word for word in self.words), self.is_prefix),)

    @property
    def condition(self) -> Condition:
        return self.in_title if self.title_only else AnyOf((self.in_text, *self.in_names))


@dataclass(frozen=True, slots=True)
class Author:
    name: str
    is_prefix: bool = False

    @property
    def in_names(self) -> tuple[Phrase, ...]:
        as_typed = Phrase(tuple(name_tokens(self.name)), self.is_prefix)
        person = read_name(self.name)
        if person is None:
            return (as_typed,)
        keys, words = person.sought_keys, plain_words(self.name)
        if "," in self.name or len(person.first) == 1:
            return tuple(Phrase((key,)) for key in keys)
        # Without a comma, two words may also be a double surname, or have the surname first.
        if len(words) == 2:
            keys.append(".".join(words))
        return (as_typed, *(Phrase((key,)) for key in keys))

    @property
    def condition(self) -> Condition:
        return AnyOf(self.in_names)


@dataclass(frozen=True, slots=True)
class Categories:
    codes: frozenset[str]

    @property
    def in_names(self) -> tuple[Phrase, ...]:
        return ()

    @property
    def condition(self) -> Condition:
        return AnyOf(tuple(map(in_category, sorted(self.codes))))


Term = Words | Author | Categories
