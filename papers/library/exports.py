"""A library as files."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils import timezone

from papers.library.bibtex import bibliography, citation_key
from papers.library.models import SavedPaper
from peerrev.core.spreadsheets import csv_download

_COLUMNS = [
    "id", "title", "authors", "categories", "listed", "withdrawn", "doi", "url", "citation key", "saved",
    "note", "abstract",
]  # fmt: skip


def as_bibtex(library: Iterable[SavedPaper]) -> HttpResponse:
    return HttpResponse(
        bibliography((saved.paper, saved.note) for saved in library),
        content_type="application/x-bibtex; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="library.bib"'},
    )


def as_csv(library: Iterable[SavedPaper]) -> HttpResponse:
    return csv_download("library.csv", _COLUMNS, map(_row, library))


def _row(saved: SavedPaper) -> list[object]:
    paper = saved.paper
    return [
        # A spreadsheet would read a bare 2503.01230 as a number, and drop its last digit.
        f"{'arXiv' if paper.arxiv_url else 'invented'}:{paper.arxiv_id}",
        paper.title_text,
        "; ".join(paper.authors),
        " ".join(paper.categories),
        paper.day,
        "yes" if paper.is_withdrawn else "no",
        paper.doi,
        paper.arxiv_url,
        citation_key(paper),
        timezone.localdate(saved.saved_at),
        saved.note,
        paper.abstract_text,
    ]
