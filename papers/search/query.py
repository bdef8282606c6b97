"""Reading what people type into the search box."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from papers.ids import ArxivId, InvalidId, parse_id
from papers.search import syntax
from papers.search.conditions import AnyOf, Phrase, Selection
from papers.search.documents import title_key
from papers.search.errors import InvalidQuery
from papers.search.folding import plain_words
from papers.search.lexicon import RARE, rarity_of
from papers.search.syntax import SHORTEST_PREFIX
from papers.search.terms import Categories, Group, Term, Words
from papers.typesetting import typeset

__all__ = ["SHORTEST_PREFIX", "InvalidQuery", "Query", "is_passage", "parse_query", "plain_text"]

MAX_LENGTH = 500
MAX_WORDS = 60
MAX_CATEGORIES = 200
MAX_PREFIXES = 4
MAX_IDS = 100
LONGEST_PASSAGE = 6000
FEWEST_PASSAGE_WORDS = 20  # different ones

_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
_BETWEEN_IDS = re.compile(r"(?:[\s,;]|\b(?:OR|or|and)\b|\bid:|\barXiv: |\[[A-Za-z.-]+\])+")
_DATE_FIELD = re.compile(r"\b(submitted|lastUpdated)Date:", re.IGNORECASE)
_DATE_RANGE = re.compile(
    r"(?:\bAND )?\bsubmittedDate: ?\[ ?([-\d]+|\*)[ +]TO[ +]([-\d]+|\*) ?\](?: AND\b)?", re.IGNORECASE
)


@dataclass(frozen=True)
class Sought:
    """What to mark in each part of a result."""

    in_title: list[Phrase]
    in_abstract: list[Phrase]
    in_notes: list[Phrase]
    in_names: list[Phrase]


@dataclass(frozen=True)
class Query:
    wanted: tuple[tuple[Term | Group, ...], ...] = ()  # a paper must match one term of each group
    unwanted: tuple[Term | Group, ...] = ()
    arxiv_id: ArxivId | None = None  # if the query is nothing but an id
    arxiv_ids: tuple[ArxivId, ...] = ()  # if it is nothing but ids, one or more
    days: tuple[date, date] | None = None  # from `submittedDate:`
    text: str = ""  # with its TeX typeset

    @property
    def terms(self) -> list[Term]:
        """Those that a match may have."""
        return Group(self.wanted, self.unwanted).terms()

    @property
    def is_plain(self) -> bool:
        """Whether it only asks for words, anywhere."""
        parts = [options[0] for options in self.wanted if len(options) == 1]
        is_words = all(isinstance(part, Words) and part.is_anywhere for part in parts)
        return is_words and len(parts) == len(self.wanted) > 0 and not self.unwanted

    @cached_property
    def is_rare(self) -> bool:
        """Whether it needs a word that few papers use, going by the lexicon."""
        words = [options[0] for options in self.wanted if len(options) == 1]
        return any(
            isinstance(term, Words)
            and term.is_anywhere
            and not term.is_prefix
            and min(max(map(rarity_of, spelling.tokens)) for spelling in term.spellings) > RARE
            for term in words
        )

    @cached_property
    def sought(self) -> Sought:
        words = [term for term in self.terms if isinstance(term, Words)]
        return Sought(
            [each for term in words if term.is_anywhere or term.title_only for each in term.spellings],
            [each for term in words if term.is_anywhere or term.abstract_only for each in term.spellings],
            [each for term in words if term.is_anywhere or term.notes_only for each in term.spellings],
            [each for term in self.terms for each in term.in_names],
        )

    @cached_property
    def as_title(self) -> Phrase:
        return Phrase((title_key(self.text),))

    @cached_property
    def condition(self) -> Selection:
        """A pasted title finds its paper, whatever operators it seems to hold."""
        words = Group(self.wanted, self.unwanted).condition
        if self.text and not self.is_plain:
            return Selection((AnyOf((words, self.as_title)),), days=self.days)
        ids = self.arxiv_ids or filter(None, [self.arxiv_id])
        return Selection(words.wanted, words.unwanted, tuple(each.key for each in ids), self.days)


def parse_query(text: str) -> Query:
    """Stray quotes, brackets and operators are passed over. A limit, a wrong category or date is refused."""
    text = " ".join(text.split())
    if ids := _ids_in(text):
        return Query(arxiv_id=ids[0] if len(ids) == 1 else None, arxiv_ids=ids)
    if len(text) > MAX_LENGTH:
        raise InvalidQuery(f"A search can be at most {MAX_LENGTH} characters long. This has {len(text):,}.")
    text, days = _without_days(text)
    plain = plain_text(text)
    if len(plain_words(plain)) > MAX_WORDS:
        raise InvalidQuery(f"A search can have at most {MAX_WORDS} words.")
    # The minus of a formula excludes nothing.
    group = syntax.read((plain if "−" in text else plain.replace("−", "‐")).translate(_QUOTES))
    terms = [*group.terms(), *group.terms(wanted=False)]
    if not terms and not days:
        raise InvalidQuery("Type a word, a name or an arXiv id. Punctuation and symbols are not searched.")
    if sum(len(term.codes) for term in terms if isinstance(term, Categories)) > MAX_CATEGORIES:
        raise InvalidQuery(f"A search can cover at most {MAX_CATEGORIES} categories.")
    if sum(term.is_prefix for term in terms if not isinstance(term, Categories)) > MAX_PREFIXES:
        raise InvalidQuery(f"A search can have at most {MAX_PREFIXES} words that end in *.")
    return Query(group.wanted, group.unwanted, days=days, text=plain if terms else "")


def is_passage(text: str) -> bool:
    """Whether this is prose that is too long for a query, such as a pasted abstract."""
    words = plain_words(text[:LONGEST_PASSAGE])
    is_long = len(text) > MAX_LENGTH or len(plain_words(plain_text(text))) > MAX_WORDS
    is_prose = len(set(filter(str.isalpha, words))) >= FEWEST_PASSAGE_WORDS and text.count(" OR ") < 5
    return is_long and is_prose and len(text) <= LONGEST_PASSAGE


def plain_text(text: str) -> str:
    """Typeset, as the papers' own TeX was."""
    return typeset(text, links=False).text if any(mark in text for mark in "\\${") else text


def _ids_in(text: str) -> tuple[ArxivId, ...]:
    """In the order given, if the text holds nothing else."""
    with suppress(InvalidId):
        return (parse_id(text),)
    try:
        ids = {each.key: each for each in map(parse_id, filter(None, _BETWEEN_IDS.split(text)))}
    except InvalidId:
        return ()
    if len(ids) > MAX_IDS:
        raise InvalidQuery(f"A search can list at most {MAX_IDS} ids. This has {len(ids):,}.")
    return tuple(ids.values())


def _without_days(text: str) -> tuple[str, tuple[date, date] | None]:
    if not _DATE_FIELD.search(text):
        return text, None
    found = _DATE_RANGE.search(text)
    before, after = (text[: found.start()], text[found.end() :]) if found else (text, "")
    if not found or _DATE_FIELD.search(before + after):
        raise InvalidQuery("Give one range of days, as submittedDate:[20251101 TO 20251130].")
    is_optional = before.rstrip(" (").endswith(("OR", "NOT", "-")) or after.lstrip(" )").startswith("OR ")
    if is_optional or (before.count("(") > before.count(")") and re.search(r"\) OR |(OR|NOT) \(", text)):
        raise InvalidQuery("A range of days applies to the whole search, so it cannot go with OR or NOT.")
    first, last = _day(found[1], date.min), _day(found[2], date.max)
    if last < first:
        raise InvalidQuery("The last day is before the first.")
    return f"{before} {after}".strip(), (first, last)


def _day(text: str, unbounded: date) -> date:
    """arXiv's hour and minute are passed over."""
    try:
        return unbounded if text == "*" else date.fromisoformat(text.replace("-", "")[:8])
    except ValueError as error:
        raise InvalidQuery(f"“{text[:20]}” is not a day such as 20251130.") from error
