"""A card with what it says to one reader: why it is there, her rating, and the authors whom she watches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from papers.display.bylines import NAMES_SHOWN
from papers.listings import Card
from papers.picks.results import Because
from papers.reading.models import Watch
from papers.search.conditions import Phrase
from papers.search.marking import name_matches
from papers.search.query import InvalidQuery, parse_query
from papers.search.terms import Author


class Name(NamedTuple):
    text: str
    is_watched: bool = False
    follows_gap: bool = False


@dataclass(frozen=True)
class YourCard(Card):
    because: Because | None = None  # of a pick
    rating: int = 0
    search: Watch | None = None  # the search or author that brought it, where no heading says so
    names: Sequence[Name] = ()  # the compact view's byline
    number: int = 0  # among the page's unread papers, from 1


def short_byline(names: Sequence[str], watches: Sequence[Watch]) -> list[Name]:
    """The first author, the last, and any whom these watches name."""
    sought = [phrase for watch in watches if not watch.subject for phrase in _names_sought(watch.value)]
    watched = {place for place, name in enumerate(names) if sought and name_matches(name, sought)}
    if len(names) <= NAMES_SHOWN:
        return [Name(name, place in watched) for place, name in enumerate(names)]
    shown = sorted({0, *sorted(watched)[:NAMES_SHOWN], len(names) - 1})
    return [Name(names[place], place in watched, place > 0 and place - 1 not in shown) for place in shown]


@lru_cache(maxsize=1024)
def _names_sought(search: str) -> tuple[Phrase, ...]:
    try:
        terms = parse_query(search).terms
    except InvalidQuery:  # kept under rules that have changed since
        return ()
    return tuple(phrase for term in terms if isinstance(term, Author) for phrase in term.in_names)
