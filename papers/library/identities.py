"""Telling when two descriptions are of one paper."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from papers.search.folding import plain_words

Thing = TypeVar("Thing")

_AUTHORS_COMPARED = 10
_WORDS_TO_TRUST_ALONE = 3
_MOST_OF_ONE_TITLE = 50  # compared with a newcomer; real libraries have a few


def title_key(title: str) -> str:
    """The same whatever the case, accents, hyphens and spaces. Empty for no title."""
    letters = "".join(plain_words(title)) or title
    return hashlib.sha256(letters.encode()).hexdigest()[:32] if letters else ""


def is_telling(title: str, authors: list[str]) -> bool:
    """Whether this is enough to pick a paper out of all of arXiv. "Introduction" is not."""
    return bool(authors) or len(plain_words(title)) >= _WORDS_TO_TRUST_ALONE


@dataclass(frozen=True)
class Identity:
    paper_key: int | None = None
    doi: str = ""
    title_key: str = ""
    authors: Iterable[str] = ()
    year: int | None = None

    def is_same(self, other: "Identity") -> bool:
        """Ids decide where both have one. Otherwise the title does, unless authors or editions differ."""
        if self.paper_key and other.paper_key:
            return self.paper_key == other.paper_key
        if self.doi and other.doi:
            return self.doi.lower() == other.doi.lower()
        if not self.title_key or self.title_key != other.title_key:
            return False
        is_preprint = self.paper_key or other.paper_key  # which may be published years later
        if self.year and other.year and self.year != other.year and not is_preprint:
            return False
        ours, theirs = self._surnames(), other._surnames()
        return not (ours and theirs) or bool(ours & theirs)

    def shares_an_id(self, other: "Identity") -> bool:
        return bool({self.paper_key, self.doi.lower()} & {other.paper_key, other.doi.lower()} - {None, ""})

    def takes_title_of(self, fuller: "Identity") -> bool:
        """Without authors, a title is at best a link's text, and a year the id's."""
        return bool(fuller.title_key and (not self.title_key or (fuller.authors and not self.authors)))

    @property
    def names(self) -> list[object]:
        """Two identities of one paper share at least one."""
        return [key for key in (self.paper_key, self.doi.lower(), self.title_key) if key]

    def _surnames(self) -> set[str]:
        names = map(plain_words, list(self.authors)[:_AUTHORS_COMPARED])
        return {word for words in names for word in [w for w in words if w not in ("jr", "sr")][-1:]}


class IdentityIndex(Generic[Thing]):
    def __init__(self) -> None:
        self._by_key: dict[object, list[tuple[Identity, Thing]]] = defaultdict(list)

    def add(self, identity: Identity, thing: Thing) -> None:
        for key in identity.names:
            self._by_key[key].append((identity, thing))

    def remove(self, identity: Identity, thing: Thing) -> None:
        for key in identity.names:
            self._by_key[key] = [pair for pair in self._by_key[key] if pair[1] is not thing]

    def find(self, identity: Identity) -> Thing | None:
        candidates = (
            pair for key in identity.names for pair in self._by_key.get(key, [])[:_MOST_OF_ONE_TITLE]
        )
        return next((thing for other, thing in candidates if identity.is_same(other)), None)
