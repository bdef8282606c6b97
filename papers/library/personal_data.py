"""How a library's tables read in the export of an account. The library's import reads them back."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from papers.library.models import Import, LibraryItem, OwnEntry, SavedPaper, Tag

Row = dict[str, Any]

_ENTRY_FIELDS = ("title", "authors", "abstract", "year", "url", "doi", "arxiv_id", "citation")


def saved_papers(rows: QuerySet[SavedPaper]) -> Iterator[Row]:
    """A note is the reader's own, so it stays when its paper is hidden. The title does not."""
    for saved in rows.select_related("paper").prefetch_related("tags").iterator(500):
        title = None if saved.paper.is_hidden else saved.paper.title_text
        yield {"paper": saved.paper.arxiv_id, "title": title} | _her_part(saved)


def own_entries(rows: QuerySet[OwnEntry]) -> Iterator[Row]:
    for entry in rows.prefetch_related("tags").iterator(500):
        yield {name: getattr(entry, name) for name in _ENTRY_FIELDS} | _her_part(entry)


def tags(rows: QuerySet[Tag]) -> Iterator[Row]:
    for tag in rows:
        yield {"name": tag.name, "has_live_bibtex": tag.secret is not None}


def imports(rows: QuerySet[Import]) -> Iterator[Row]:
    for source in rows:
        entries = list(source.rows.order_by("id").values("line", "label", "outcome", "reason", "data"))
        yield {
            "name": source.name,
            "state": source.state,
            "created_at": source.created_at,
            "entries": entries,
        }


def _her_part(item: LibraryItem) -> Row:
    return {
        "note": item.note,
        "saved_at": item.saved_at,
        "tags": item.tag_names,
        "citation_key": item.citation_key,
    }
