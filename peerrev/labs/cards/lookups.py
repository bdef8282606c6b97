"""Asking arXiv for the title and authors of suggested papers that the site does not hold."""

from django.db.models import QuerySet

from papers.arxiv.lookups import look_up
from papers.imports.typeset_fields import typeset_fields
from papers.records import Record
from peerrev.labs.models import Suggestion


def look_up_suggestions() -> int:
    """Makes one request at most, and returns how many suggestions it filled in."""
    return look_up(Suggestion.objects.all(), _fill_in)


def _fill_in(record: Record, suggestions: QuerySet[Suggestion]) -> int:
    fields = typeset_fields(title=record.title, abstract=record.abstract, authors=record.authors)
    return suggestions.update(
        title=record.title,
        title_text=fields["title_text"],
        title_html=fields["title_html"],
        authors=fields["authors"],
        abstract=fields["abstract_text"],
        look_up_at=None,
    )
