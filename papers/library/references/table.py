"""CSV: our own export, also after a spreadsheet has saved it again, and others with the usual headings."""

import csv
import io
from dataclasses import dataclass

from .fields import reference_from, split_name, split_tags
from .reference import BadEntry, Entries, Reference

_COLUMNS = {
    "id": "arxiv", "arxiv": "arxiv", "arxiv id": "arxiv", "eprint": "arxiv", "title": "title",
    "authors": "authors", "author": "authors", "abstract": "abstract", "abstract note": "abstract",
    "year": "year", "publication year": "year", "doi": "doi", "url": "url", "link": "url", "note": "note",
    "notes": "note", "extra": "extra", "tags": "tags", "manual tags": "tags", "keywords": "tags",
    "citation key": "key", "saved": "saved_at", "journal": "journal", "publication": "journal",
    "publication title": "journal", "volume": "volume", "pages": "pages",
}  # fmt: skip
_LINES_ABOVE_HEADINGS = 10
_WORDS_OF_A_HEADING = 4
_QUOTED_FORMULA = tuple(f"'{start}" for start in "=+-@")  # as our export keeps a cell from being run


@dataclass(frozen=True)
class Heading:
    line: int
    delimiter: str
    columns: list[str]


def find_heading(text: str) -> Heading | None:
    for number, line in enumerate(text[:10_000].split("\n")[:_LINES_ABOVE_HEADINGS], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            known = set(columns := _columns(cells)) - {""}
            is_prose = any(len(cell.split()) > _WORDS_OF_A_HEADING for cell in cells)
            if len(known) > 1 and known & {"arxiv", "title", "doi", "url"} and not is_prose:
                return Heading(number, delimiter, columns)
    return None


def read(text: str, heading: Heading) -> Entries:
    body = "".join(text.split("\n", heading.line)[heading.line :])
    rows = csv.reader(io.StringIO(body), delimiter=heading.delimiter, skipinitialspace=True, strict=True)
    while True:
        line = heading.line + rows.line_num + 1
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error:
            last = heading.line + rows.line_num
            yield line, BadEntry("", f"A quotation mark is out of place between here and line {last:,}.")
            continue
        if any(cell.strip() for cell in cells[len(heading.columns) :]):
            yield line, BadEntry(cells[0], "It has more cells than there are headings. Is a quote missing?")
        elif any(cell.strip() for cell in cells) and _columns(cells) != heading.columns:
            yield line, _reference(dict(zip(heading.columns, cells, strict=False)))


def _columns(cells: list[str]) -> list[str]:
    return [_COLUMNS.get(" ".join(cell[:50].lower().replace("_", " ").split()), "") for cell in cells]


def _reference(cells: dict[str, str]) -> Reference | BadEntry:
    fields = {name: cell[1:] if cell.startswith(_QUOTED_FORMULA) else cell for name, cell in cells.items()}
    if fields.get("arxiv", "").startswith("invented:"):  # the sample edition's ids are not arXiv's
        del fields["arxiv"]
    authors = fields.get("authors", "")
    is_list_with_commas = ";" not in authors and all(" " in name.strip() for name in authors.split(","))
    names = authors.split("," if is_list_with_commas else ";")
    return reference_from(
        fields,
        authors=[split_name(name) for name in names if name.strip()],
        tags=split_tags(fields.get("tags", "")),
    )
