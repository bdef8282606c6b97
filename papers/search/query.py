"""Reading what people type into the search box."""

import re
from contextlib import suppress
from dataclasses import dataclass

from papers import taxonomy
from papers.ids import ArxivId, InvalidId, parse_id
from papers.search.conditions import AllOf, AnyOf
from papers.search.folding import plain_words
from papers.search.terms import Author, Categories, Term, Words
from papers.typesetting import typeset

MAX_LENGTH = 500
MAX_WORDS = 60
MAX_CATEGORIES = 200
MAX_PREFIXES = 4
SHORTEST_PREFIX = 3

_FIELDS = {
    "author": "author", "authors": "author", "au": "author",
    "title": "title", "ti": "title",
    "cat": "cat", "category": "cat",
    "all": "", "abs": "", "abstract": "",
}  # fmt: skip
_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
_INITIAL = r"[^\W\d_]\."
_PIECE = re.compile(
    rf"""[(\s]*(?P<minus>[-−–](?=\S))?
    (?:(?P<field>(?i:{"|".join(_FIELDS)})):\s*)?
    (?:"(?P<quoted>[^"]*)"?|(?P<bare>[^\s"]+))""",
    re.VERBOSE | re.ASCII,
)
# Without quotes, a name runs on over a comma and over initials: `author:Smith, J.`, `author:John R. Smith`.
_NAME = re.compile(
    rf"""(?:{_INITIAL}[- ]?)*[^\s",]*
    (?:,\ ?(?!OR\b|AND\b|NOT\b)[^\s":-][^\s":]*(?![^\s"])
      |(?:\ {_INITIAL})+\ (?!OR\b|AND\b|NOT\b)[^\W\d_a-z][^\s":]*(?![^\s"]))?
    (?:\ (?:{_INITIAL}-?)+(?!\S)|\ [A-Z](?!\S))*""",
    re.VERBOSE,
)


class InvalidQuery(ValueError):
    """Its message is written for the person who searched."""


@dataclass(frozen=True)
class Query:
    wanted: tuple[tuple[Term, ...], ...] = ()  # a paper must match one term of each group
    unwanted: tuple[Term, ...] = ()
    arxiv_id: ArxivId | None = None  # if the query is nothing but an id

    @property
    def terms(self) -> list[Term]:
        return [term for group in self.wanted for term in group]

    @property
    def condition(self) -> AllOf:
        return AllOf(
            tuple(AnyOf(tuple(term.condition for term in group)) for group in self.wanted),
            tuple(term.condition for term in self.unwanted),
        )


def parse_query(text: str) -> Query:
    """Stray quotes, brackets and operators are passed over. Only a limit or a wrong category is refused."""
    text = " ".join(text.split())
    if len(text) > MAX_LENGTH:
        raise InvalidQuery(f"A search can be at most {MAX_LENGTH} characters long. This has {len(text):,}.")
    with suppress(InvalidId):
        return Query(arxiv_id=parse_id(text))
    if "\\" in text or "$" in text:
        text = typeset(text, links=False).text  # as the papers' own TeX was
    if len(plain_words(text)) > MAX_WORDS:
        raise InvalidQuery(f"A search can have at most {MAX_WORDS} words.")
    query = _read(text.translate(_QUOTES))
    terms = [*query.terms, *query.unwanted]
    if not terms:
        raise InvalidQuery("Type a word, a name or an arXiv id. Punctuation and symbols are not searched.")
    if sum(len(term.codes) for term in terms if isinstance(term, Categories)) > MAX_CATEGORIES:
        raise InvalidQuery(f"A search can cover at most {MAX_CATEGORIES} categories.")
    if sum(term.is_prefix for term in terms if not isinstance(term, Categories)) > MAX_PREFIXES:
        raise InvalidQuery(f"A search can have at most {MAX_PREFIXES} words that end in *.")
    return query


def _read(text: str) -> Query:
    wanted: list[tuple[Term, ...]] = []
    unwanted: list[Term] = []
    operator, position, last_was_wanted = "", 0, False
    while piece := _PIECE.match(text, position):
        position = piece.end()
        field, value = _FIELDS.get((piece["field"] or "").lower(), ""), piece["quoted"] or piece["bare"] or ""
        if piece[0].lstrip("( ") in ("AND", "OR", "NOT", "ANDNOT") and position < len(text):
            operator = value
            continue
        if field == "author" and piece["bare"] and (name := _NAME.match(text, piece.start("bare"))):
            position = max(position, name.end())
            value = text[name.start() : position]
        if term := _term(field, value):
            is_wanted = not (piece["minus"] or operator.endswith("NOT"))
            if operator == "OR" and is_wanted and last_was_wanted:
                wanted[-1] += (term,)
            elif is_wanted and not (operator == "OR" and unwanted and not last_was_wanted):
                wanted.append((term,))
            else:  # NOT (a OR b) leaves out both
                unwanted.append(term)
                is_wanted = False
            operator, last_was_wanted = "", is_wanted
    return Query(tuple(dict.fromkeys(wanted)), tuple(unwanted))


def _term(field: str, value: str) -> Term | None:
    words = plain_words(value)
    if not words:
        return None
    if field == "cat":
        codes = re.findall(r"[^\s,+()]+", value)
        return Categories(frozenset().union(*map(_categories, codes)))
    is_prefix = value.rstrip(") ").endswith("*") and len(words[-1]) >= SHORTEST_PREFIX
    if field == "author":
        return Author(value.replace("_", ", ", 1), is_prefix)  # arXiv writes au:Noether_E
    return Words(tuple(words), is_prefix, title_only=field == "title")


def _categories(code: str) -> frozenset[str]:
    code = code.rstrip(".*")
    archive = code.partition(".")[0]
    # arXiv adds categories now and then, so any well-formed one of a known archive is let through.
    if taxonomy.is_known(code) or (taxonomy.is_known(archive) and taxonomy.CODE_PATTERN.fullmatch(code)):
        return taxonomy.subject(code).categories
    raise InvalidQuery(
        f"arXiv has no category called “{code[:40]}”. Use a code such as cs.DC, math or hep-th."
    )
