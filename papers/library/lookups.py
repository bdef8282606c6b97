"""Asking arXiv for the title and abstract of own entries that lack them."""

from django.db import transaction
from django.db.models import QuerySet

from papers.arxiv.lookups import look_up
from papers.library.models import OwnEntry
from papers.library.own_entries import DESCRIPTION, describe
from papers.library.revisions import raise_revision
from papers.records import Record
from papers.typesetting import split_authors, typeset_names


def look_up_entries() -> int:
    """Makes one request at most, and returns how many entries it filled in."""
    return look_up(OwnEntry.objects.all(), _fill_in)


def _fill_in(record: Record, entries: QuerySet[OwnEntry]) -> int:
    names = record.authors
    authors = split_authors(names) if isinstance(names, str) else typeset_names(names)
    for entry in entries:
        # Without authors, her title is at best a link's text. With them, it is the one that she cites.
        title = None if entry.title and entry.authors else record.title
        describe(entry, title=title, abstract=record.abstract, authors=entry.authors or authors)
        with transaction.atomic():
            raise_revision(entry.user_id)
            values = {name: getattr(entry, name) for name in DESCRIPTION}
            OwnEntry.objects.filter(pk=entry.pk).update(look_up_at=None, **values)
    return len(entries)
