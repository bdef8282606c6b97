"""Reading a reader's library."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2s
from itertools import islice
from typing import Any

from django.db.models import Q, QuerySet, Value

from accounts.models import User
from papers.library.models import OwnEntry, SavedPaper, Tag
from papers.library.tagging import tag_name
from papers.models import Paper, visible
from papers.search import parse_query
from papers.search.filters import matching, matching_text

Item = SavedPaper | OwnEntry

_LOADED_AT_ONCE = 500


def find_saved(user: User, paper: Paper) -> SavedPaper | None:
    return SavedPaper.objects.filter(user=user, paper=paper).first()


def find_tag(user: User, name: str) -> Tag | None:
    return Tag.objects.filter(user=user, name=tag_name(name)).first()


def library_of(user: User, *, query: str = "", tag: str = "") -> QuerySet[SavedPaper]:
    """The visible papers, last saved first. Raises InvalidQuery where the search page would refuse."""
    saved = visible(SavedPaper.objects.filter(_tagged(tag), user=user))
    if query.strip():
        saved = saved.filter(matching(parse_query(query)))
    return saved.select_related("paper").order_by("-id")


def own_entries_of(user: User, *, query: str = "", tag: str = "") -> QuerySet[OwnEntry]:
    entries = OwnEntry.objects.filter(_tagged(tag), user=user)
    if query.strip():
        entries = entries.filter(matching_text(parse_query(query)))
    return entries.order_by("-id")


def hidden_in_library(user: User, *, tag: str = "") -> QuerySet[SavedPaper]:
    """For saying that they are there. Nothing of their papers may be shown."""
    hers = SavedPaper.objects.filter(user=user)
    return hers.filter(_tagged(tag)).exclude(id__in=visible(hers).values("id"))


@dataclass(frozen=True)
class Selection:
    """Saved papers and own entries as one list, the latest first. A Paginator can take it."""

    saved: QuerySet[SavedPaper]
    own: QuerySet[OwnEntry]

    @classmethod
    def of(cls, user: User, *, query: str = "", tag: str = "") -> "Selection":
        return cls(library_of(user, query=query, tag=tag), own_entries_of(user, query=query, tag=tag))

    def count(self) -> int:
        return self.saved.count() + self.own.count()

    def fingerprint(self) -> str:
        """Changes when its members do, so that a form can say which it showed."""
        ids = [list(rows.order_by("id").values_list("id", flat=True)) for rows in (self.saved, self.own)]
        return blake2s(repr(ids).encode(), digest_size=8).hexdigest()

    def __len__(self) -> int:
        return self.count()

    def __getitem__(self, part: slice) -> list[Item]:
        return _load(self._places()[part])

    def __iter__(self) -> Iterator[Item]:
        places = iter(list(self._places()))
        while items := _load(islice(places, _LOADED_AT_ONCE)):
            yield from items

    def _places(self) -> QuerySet[Any]:
        saved, own = (
            rows.order_by()
            .annotate(is_own=Value(rows.model is OwnEntry))
            .values_list("saved_at", "id", "is_own")
            for rows in (self.saved, self.own)
        )
        return saved.union(own, all=True).order_by("-saved_at", "-id")


def _load(places: Iterable[tuple[object, int, bool]]) -> list[Item]:
    keys = [(key, bool(is_own)) for _, key, is_own in places]
    saved = SavedPaper.objects.select_related("paper").defer("paper__search_text").prefetch_related("tags")
    own = OwnEntry.objects.defer("search_text").prefetch_related("tags")
    found: dict[bool, dict[int, Any]] = {
        False: saved.in_bulk([key for key, is_own in keys if not is_own]),
        True: own.in_bulk([key for key, is_own in keys if is_own]),
    }
    return [found[is_own][key] for key, is_own in keys if key in found[is_own]]


def _tagged(tag: str) -> Q:
    return Q(tags__name=tag_name(tag)) if tag else Q()
