"""The kinds of thing that a query can ask for, and the tokens that each looks up."""

from dataclasses import dataclass, replace
from functools import cached_property

from papers.search import compounds
from papers.search.compounds import Tokens
from papers.search.conditions import AllOf, AnyOf, Condition, Phrase, any_of, in_category
from papers.search.documents import CURRENT, IN_NAME, IN_NOTES, IN_TITLE, name_tokens
from papers.search.folding import former_stems, plain_words, stem, umlauts_spelt_out
from papers.search.names import read_name
from papers.search.plurals import plurals_beginning, regular
from papers.search.variants import usual_beginnings


@dataclass(frozen=True)
class Words:
    """A word or a phrase."""

    words: tuple[str, ...]
    is_prefix: bool = False
    title_only: bool = False
    abstract_only: bool = False
    notes_only: bool = False
    spelt_out: Tokens = ()  # the words with "ue" for "ü", if they have any
    former: Tokens = ()  # the stems in release 1's index, if they were others
    compounds: tuple[Tokens, ...] = ()  # what it makes when joined to the term typed before or after it

    @classmethod
    def typed(cls, text: str, *, field: str = "", is_prefix: bool = False) -> "Words":
        words = tuple(plain_words(text))
        spelt_out, former = tuple(plain_words(umlauts_spelt_out(text))), tuple(former_stems(text))
        return cls(
            words,
            is_prefix,
            title_only=field == "title",
            abstract_only=field == "abstract",
            notes_only=field == "notes",
            spelt_out=spelt_out if spelt_out != words else (),
            former=former if former != tuple(map(stem, words)) else (),
        )

    @property
    def is_anywhere(self) -> bool:
        return not (self.title_only or self.abstract_only or self.notes_only)

    @property
    def readings(self) -> list[Tokens]:
        """Its stems, and with an umlaut perhaps others."""
        return list(dict.fromkeys(tuple(map(stem, words)) for words in (self.words, self.spelt_out) if words))

    @cached_property
    def spellings(self) -> list[Phrase]:
        """Each way in which an abstract may have it."""
        found = [spelling for tokens in self.readings for spelling in self._spellings_of(tokens)]
        phrases = [Phrase(tokens, self.is_prefix) for tokens in found]
        return list(dict.fromkeys([*phrases, *map(Phrase, self.compounds)]))

    def _spellings_of(self, tokens: Tokens) -> list[Tokens]:
        if not self.is_prefix:
            return list(compounds.spellings(tokens))
        *first, last = tokens
        found = [(*first, beginning) for beginning in usual_beginnings(last)]
        found += [(*first, beginning) for beginning in _irregular_beginnings(self.words[-1])]
        found += [(*first, *split) for split in compounds.split_beginnings(last)]
        if first and (word := compounds.joined(tokens[-2:])):
            found.append((*first[:-1], word))
        return found

    @property
    def in_text(self) -> Phrase:
        """As typed, in an abstract."""
        return Phrase(tuple(map(stem, self.words)), self.is_prefix)

    @property
    def in_title(self) -> Phrase:
        """As typed, in a title."""
        return _marked(IN_TITLE, self.in_text)

    @property
    def in_names(self) -> tuple[Phrase, ...]:
        if not self.is_anywhere:
            return ()
        found = []
        for words in filter(None, (self.words, self.spelt_out)):
            found.append(_marked(IN_NAME, Phrase(words, self.is_prefix)))
            if not self.is_prefix and len(words[0]) > 1:
                found += [Phrase((key,)) for key in _keys_of_a_full_name(words)]
        return tuple(found)

    def within(self, mark: str) -> Condition:
        """In any spelling, in the field whose words have this mark."""
        options: list[Condition] = [_marked(mark, phrase) for phrase in self.spellings]
        if self.former and mark != IN_NOTES:
            former = _marked(mark, Phrase(self.former, self.is_prefix))
            options.append(AllOf((former,), (Phrase((CURRENT,)),)))
        return any_of(options)

    @cached_property
    def condition(self) -> Condition:
        if not self.is_anywhere:
            return self.within(IN_TITLE if self.title_only else IN_NOTES if self.notes_only else "")
        return AnyOf((self.within(""), self.within(IN_TITLE), self.within(IN_NOTES), *self.in_names))


def _irregular_beginnings(prefix: str) -> list[str]:
    """`vortic*` must reach "vortices", which is indexed as "vortex", and `spectra*` "spectral"."""
    singulars = [each for each in map(stem, plurals_beginning(prefix)) if not each.startswith(prefix)]
    return singulars if regular(prefix) == prefix else [prefix, *singulars]


def _marked(mark: str, phrase: Phrase) -> Phrase:
    return replace(phrase, tokens=tuple(mark + token for token in phrase.tokens)) if mark else phrase


def _keys_of_a_full_name(words: Tokens) -> list[str]:
    """In quotes, "John Smith" is also John R. Smith, and the other way round."""
    match words:
        case (first, surname):
            return [f"{surname}.{first}"]
        case (first, middle, surname) if len(middle) == 1:
            return [f"{surname}.{first}.{middle}", f"{surname}.{first}."]
    return []


@dataclass(frozen=True, slots=True)
class Author:
    name: str
    is_prefix: bool = False

    @property
    def in_names(self) -> tuple[Phrase, ...]:
        names = dict.fromkeys([self.name, umlauts_spelt_out(self.name)])
        return tuple(phrase for name in names for phrase in self._phrases(name))

    def _phrases(self, name: str) -> tuple[Phrase, ...]:
        as_typed = Phrase(tuple(name_tokens(name)), self.is_prefix)
        person = read_name(name)
        if person is None:
            return (as_typed,)
        keys, words = person.sought_keys, plain_words(name)
        if "," in name or len(person.first) == 1:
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


@dataclass(frozen=True, slots=True)
class Group:
    """What stands in brackets. A paper must match one of each of `wanted`, and none of `unwanted`."""

    wanted: tuple[tuple["Term | Group", ...], ...] = ()
    unwanted: tuple["Term | Group", ...] = ()

    def terms(self, *, wanted: bool = True) -> list[Term]:
        """At any depth: those that a match may have, or else those that speak against one."""
        sides = [(part, wanted) for options in self.wanted for part in options]
        sides += [(part, not wanted) for part in self.unwanted]
        return [
            term
            for part, is_sought in sides
            for term in (part.terms(wanted=is_sought) if isinstance(part, Group) else [part] * is_sought)
        ]

    @property
    def condition(self) -> AllOf:
        return AllOf(
            tuple(any_of(part.condition for part in options) for options in self.wanted),
            tuple(part.condition for part in self.unwanted),
        )
