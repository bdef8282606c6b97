"""What a library has already, for telling what an import adds to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models.functions import Left

from papers.display.dois import dois_in
from papers.library.identities import Identity, IdentityIndex, title_key
from papers.library.models import LibraryItem, OwnEntry, SavedPaper
from papers.library.revisions import revision_of
from papers.library.saving import room_in_library
from papers.search.folding import plain_words

_CITATION_KEY = re.compile(r"[\w:./+&-]{1,100}")
_KEY_FROM_AN_ID = re.compile(r"(?:arxiv|invented)-", re.IGNORECASE)


@dataclass
class Held:
    model: type[LibraryItem] | None  # none for what this same import brings
    key: int  # the item's, or else the line that brings it
    identity: Identity
    note: str = ""
    tags: set[str] = field(default_factory=set)
    lacks: set[str] = field(default_factory=set)  # of an own entry's title, authors and abstract


def lacking(identity: Identity, *, has_abstract: bool) -> set[str]:
    parts = {"title": identity.title_key, "authors": identity.authors, "abstract": has_abstract}
    return {name for name, is_there in parts.items() if not is_there}


class Holdings:
    def __init__(self, user_id: int) -> None:
        self.revision = revision_of(user_id)  # first, so that a change during the reading shows later
        self.room = room_in_library(user_id)
        self.index: IdentityIndex[Held] = IdentityIndex()
        self._citation_keys: set[str] = set()
        saved = SavedPaper.objects.filter(user=user_id)
        columns = ("pk", "note", "citation_key", "paper", "paper__doi", "paper__title_text", "paper__authors")
        tags = _tags(SavedPaper, user_id)
        for key, note, cited_as, paper, doi, title, authors in saved.values_list(*columns):
            identity = Identity(paper, next(iter(dois_in(doi)), ""), title_key(title), authors)
            self._hold(Held(SavedPaper, key, identity, note, tags[key]), cited_as)
        own, tags = OwnEntry.objects.filter(user=user_id), _tags(OwnEntry, user_id)
        identifying = ("paper_key", "doi", "title_key", "authors", "year")
        rows = own.order_by("pk").values_list("pk", "note", "citation_key", Left("abstract", 1), *identifying)
        for key, note, cited_as, abstract, *parts in rows:
            identity = Identity(*parts)
            lacks = lacking(identity, has_abstract=bool(abstract))
            self._hold(Held(OwnEntry, key, identity, note, tags[key], lacks), cited_as)

    def fill_in(self, held: Held, fuller: Identity, gained: set[str]) -> None:
        """Later rows must find the entry as the next import would."""
        old = held.identity
        named = fuller if old.takes_title_of(fuller) else old
        held.identity = Identity(
            old.paper_key or fuller.paper_key,
            old.doi or fuller.doi,
            named.title_key,
            old.authors or fuller.authors,
            named.year or old.year or fuller.year,
        )
        held.lacks -= gained
        self.index.remove(old, held)
        self.index.add(held.identity, held)

    def take_key(self, wanted: str) -> str:
        """The file's citation key, if it is fit for TeX and free. Keys made from ids need no storing."""
        if not _CITATION_KEY.fullmatch(wanted) or _KEY_FROM_AN_ID.match(wanted) or self.has_key(wanted):
            return ""
        self._citation_keys.add(wanted.lower())
        return wanted

    def has_key(self, key: str) -> bool:
        return key.lower() in self._citation_keys

    def make_key(self, entry: OwnEntry) -> str:
        """As in lee2021tori, for an entry with neither a key nor an arXiv id."""
        surname = plain_words(entry.authors[0])[-1:] if entry.authors else []
        word = [word for word in plain_words(entry.title) if len(word) > 3][:1] or plain_words(entry.doi)
        stem = re.sub("[^a-z0-9]", "", "".join([*surname, str(entry.year or ""), *word]))[:60] or "entry"
        return self.take_key(stem) or self._numbered(stem)

    def _numbered(self, stem: str) -> str:
        number = len(self._citation_keys)
        while not (key := self.take_key(f"{stem}_{number}")):
            number += 1
        return key

    def _hold(self, held: Held, citation_key: str) -> None:
        self.index.add(held.identity, held)
        self._citation_keys.add(citation_key.lower())


def _tags(model: type[SavedPaper] | type[OwnEntry], user_id: int) -> dict[int, set[str]]:
    names: dict[int, set[str]] = defaultdict(set)
    for key, name in model.objects.filter(tags__user=user_id).values_list("pk", "tags__name"):
        names[key].add(name)
    return names
