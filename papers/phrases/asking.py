"""Reading what a chart is asked to show. The pages and the API share this."""

import re
from collections.abc import Iterable

from django.http import HttpRequest

from accounts import rate_limits
from papers import taxonomy
from papers.scopes import UnknownSubject, find_subject
from papers.search.errors import InvalidQuery
from papers.search.phrases import LONGEST_PHRASE, AbstractPhrase, read_phrase

MOST_PHRASES = 5
MOST_WORDS = 4
# Of phrases, not of requests. A page that comes from the cache is free.
CHARTS = rate_limits.Limit("charted phrases", 120, rate_limits.MINUTE)
SMALL_CHARTS = rate_limits.Limit(
    "small charts", 60, rate_limits.MINUTE
)  # so that searching uses up no others
PICTURES = rate_limits.Limit("pictures", 30, rate_limits.MINUTE)

# The commas of 1,000 and SU(2,1) are part of their phrases.
_BETWEEN_PHRASES = re.compile(r"(?!(?<=\d),\d{3}\b)[,;](?![^()]*\))|[，、\n]|\s(?:OR|vs\.?)\s")
_SEARCH_SYNTAX = re.compile(
    r"\*|\b(?:ti|title|au|author|abs|abstract|co|comment|cat|all):|(?:^|\s)-[^\W\d]|\s(?:AND|ANDNOT)\s"
)
_WHOLE_ABSTRACT_SEARCH = re.compile(r'abs:("[^"]*"|\S+)')
_BY_NAME = {
    subject.name.lower(): subject
    for subjects in (taxonomy.CATEGORIES, taxonomy.FIELDS, taxonomy.ARCHIVES)
    for subject in subjects.values()
}


def read_phrases(text: str) -> list[AbstractPhrase]:
    """With commas between them. Spellings that find the same papers are one. Raises InvalidQuery."""
    if len(text) > MOST_PHRASES * LONGEST_PHRASE:
        raise InvalidQuery(f"That is too long. Type up to {MOST_PHRASES} phrases, with commas between them.")
    phrases = list(
        dict.fromkeys(_read(part.strip()) for part in _BETWEEN_PHRASES.split(text) if part.strip())
    )
    if not phrases:
        raise InvalidQuery(f"Type a phrase of one to {MOST_WORDS} words.")
    if len(phrases) > MOST_PHRASES:
        raise InvalidQuery(f"A chart compares at most {MOST_PHRASES} phrases, and these are {len(phrases)}.")
    return phrases


def join_phrases(texts: Iterable[str]) -> str:
    """For `read_phrases`. A space keeps "GPT-4" and "100 qubits" from being read as 4,100."""
    return ",".join(f" {text}" if text[:1].isdigit() else text for text in texts).strip()


def read_one_phrase(text: str) -> AbstractPhrase:
    phrase, *others = read_phrases(text)
    if others:
        raise InvalidQuery("Ask for one phrase at a time, with no comma in it.")
    return phrase


def read_subject(text: str) -> taxonomy.Subject | None:
    """By its code or its name. None is all of arXiv. Raises UnknownSubject."""
    text = text.strip()
    if text.lower() in ("", "all"):
        return None
    if not taxonomy.is_known(text) and text.lower() in _BY_NAME:
        return _BY_NAME[text.lower()]
    if len(codes := re.split(r"[+,\s]+", text)) > 1 and all(map(taxonomy.is_known, codes)):
        raise UnknownSubject("A chart is of one field, archive or category at a time.")
    return find_subject(text)


def charge_for(phrases: list[AbstractPhrase], request: HttpRequest) -> None:
    for _ in phrases:
        rate_limits.charge(CHARTS, request)


def _read(text: str) -> AbstractPhrase:
    if searched := _WHOLE_ABSTRACT_SEARCH.fullmatch(text):
        text = searched[1]
    shown = text if len(text) <= 60 else f"{text[:60]}…"
    if _SEARCH_SYNTAX.search(text):
        raise InvalidQuery(
            f"“{shown}” is a search. A chart takes plain words, without *, AND, a minus or ti:."
        )
    try:
        phrase = read_phrase(text)
    except InvalidQuery as error:
        raise InvalidQuery(f"“{shown}” cannot be charted. {error}") from error
    if phrase.word_count > MOST_WORDS:
        raise InvalidQuery(
            f"“{shown}” has {phrase.word_count} words, and a phrase can have {MOST_WORDS}. "
            "To compare phrases, put commas between them."
        )
    return phrase
