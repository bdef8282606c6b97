"""A card with what it says to one reader: why it is there, her rating, and the authors whom she watches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from papers.addresses import paper_address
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
    is_watched: bool
    after: str  # a comma, or dots where names are left out


@dataclass(frozen=True)
class YourCard(Card):
    because: Because | None = None  # of a pick
    rating: int = 0
    search: Watch | None = None  # the search or author that brought it, where no heading says so
    names: Sequence[Name] = ()  # the compact view's byline
    is_unread: bool = False

    def split(self) -> tuple["YourCard", dict[str, Any] | None]:
        """The card without its reason, and the reason. A template reads a dictionary soonest."""
        because = self.because
        if not (because or self.search):
            return self, None
        like_id = because and because.like_arxiv_id
        return replace(self, because=None, search=None), {
            "interest": because and because.interest,
            "words": because and because.words,
            "like": because and because.like_title,
            "like_address": like_id and paper_address(like_id),
            "search": self.search and self.search.name,
        }

    @property
    def may_be_cached(self) -> bool:
        """Once its reason is left out, it must tell nothing of the reader's ratings or watches."""
        return not (self.rating or any(name.is_watched for name in self.names))

    @property
    def place(self) -> str:
        return f"{self.day}_{self.paper.id}"


def short_byline(names: Sequence[str], watches: Sequence[Watch]) -> list[Name]:
    """The first author, the last, and any whom these watches name."""
    sought = [phrase for watch in watches if not watch.subject for phrase in _names_sought(watch.value)]
    watched = {place for place, name in enumerate(names) if sought and name_matches(name, sought)}
    ends = range(len(names)) if len(names) <= NAMES_SHOWN else (0, len(names) - 1)
    shown = sorted({*ends, *sorted(watched)[:NAMES_SHOWN]})
    marks = ["," if following == place + 1 else " …" for place, following in pairwise(shown)]
    return [Name(names[at], at in watched, mark) for at, mark in zip(shown, [*marks, ""], strict=False)]


@lru_cache(maxsize=1024)
def _names_sought(search: str) -> tuple[Phrase, ...]:
    try:
        terms = parse_query(search).terms
    except InvalidQuery:  # kept under rules that have changed since
        return ()
    return tuple(phrase for term in terms if isinstance(term, Author) for phrase in term.in_names)
