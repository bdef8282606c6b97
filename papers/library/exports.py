"""A library as files. Its import reads both kinds back."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils import timezone

from papers.ids import parse_id
from papers.library.citing import key_of, library_bibtex
from papers.library.models import OwnEntry, SavedPaper
from papers.models import Paper
from peerrev.core.spreadsheets import csv_download

_COLUMNS = [
    "id", "title", "authors", "categories", "listed", "withdrawn", "doi", "url", "citation key", "saved",
    "note", "abstract", "tags", "year", "journal",
]  # fmt: skip


def as_bibtex(library: Iterable[SavedPaper | OwnEntry]) -> HttpResponse:
    return HttpResponse(
        library_bibtex(library, with_notes=True),
        content_type="application/x-bibtex; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="library.bib"'},
    )


def as_csv(library: Iterable[SavedPaper | OwnEntry]) -> HttpResponse:
    return csv_download("library.csv", _COLUMNS, map(_row, library))


def _row(item: SavedPaper | OwnEntry) -> list[object]:
    cells = _paper_cells(item.paper) if isinstance(item, SavedPaper) else _entry_cells(item)
    cells |= {
        "citation key": key_of(item),
        "saved": timezone.localdate(item.saved_at),
        "note": item.note,
        "tags": ", ".join(item.tag_names),
    }
    return [cells.get(column) for column in _COLUMNS]


def _paper_cells(paper: Paper) -> dict[str, object]:
    return {
        # A spreadsheet would read a bare 2503.01230 as a number, and drop its last digit.
        "id": f"{'arXiv' if paper.arxiv_url else 'invented'}:{paper.arxiv_id}",
        "title": paper.title_text,
        "authors": "; ".join(paper.authors),
        "categories": " ".join(paper.categories),
        "listed": paper.day,
        "withdrawn": "yes" if paper.is_withdrawn else "no",
        "doi": paper.doi,
        "url": paper.arxiv_url,
        "abstract": paper.abstract_text,
        "year": parse_id(paper.arxiv_id).year,
    }


def _entry_cells(entry: OwnEntry) -> dict[str, object]:
    return {
        "id": entry.arxiv_id and f"arXiv:{entry.arxiv_id}",
        "title": entry.title,
        "authors": "; ".join(entry.authors),
        "doi": entry.doi,
        "url": entry.link,
        "abstract": entry.abstract,
        "year": entry.year,
        "journal": entry.venue,
    }
