"""CSL JSON, and the export of an account on a site like this one."""

import json
import json.decoder
import json.scanner
from collections.abc import Callable
from typing import Any

from .fields import reference_from, split_name, split_tags
from .reference import BadEntry, Entries, Name, Reference, Unreadable

_CSL_FIELDS = {
    "title": "title", "abstract": "abstract", "URL": "url", "DOI": "doi", "container-title": "journal",
    "volume": "volume", "number": "number", "issue": "number", "page": "pages", "publisher": "publisher",
    "publisher-place": "address", "edition": "edition", "note": "extra", "annote": "note",
    "archive_location": "eid", "arxiv": "arxiv", "citation-key": "key",
}  # fmt: skip
_CSL_KINDS = {
    "article-journal": "article", "paper-conference": "inproceedings", "chapter": "incollection",
    "book": "book", "thesis": "phdthesis", "report": "techreport", "manuscript": "unpublished",
}  # fmt: skip
_EXPORT_FIELDS = {
    "paper": "arxiv", "arxiv_id": "arxiv", "title": "title", "abstract": "abstract", "year": "year",
    "url": "url", "doi": "doi", "note": "note", "citation_key": "key", "saved_at": "saved_at",
}  # fmt: skip


class _Placed(list[Any]):
    """An array, with the position in the text at which each of its items starts."""

    starts: list[int]


def read(text: str) -> tuple[str, Entries]:
    try:
        document = _load(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This JSON is broken or cut off at line {error.lineno:,}: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("This JSON is nested too deeply, or has a number that is too long.") from error
    if isinstance(document, dict) and "exported_at" in document:
        sections = [document.get("library"), document.get("library_entries")]
        return "account export", _entries(text, sections, _exported)
    if isinstance(document, dict):
        document = document.get("items") or document.get("references") or document
    if isinstance(document, dict):
        return "CSL JSON", iter([(1, _csl(document))])
    return "CSL JSON", _entries(text, [document], _csl)


def _load(text: str) -> Any:
    """The outermost arrays are read item by item, to learn their lines. Items go to the quick scanner."""
    quick, outer = json.JSONDecoder(strict=False), json.JSONDecoder(strict=False)

    def parse_array(place: tuple[str, int], _: object) -> tuple[_Placed, int]:
        starts: list[int] = []

        def scan_item(text: str, start: int) -> tuple[Any, int]:
            starts.append(start)
            return quick.raw_decode(text, start)

        items, end = json.decoder.JSONArray(place, scan_item)  # type: ignore[attr-defined]
        placed = _Placed(items)
        placed.starts = starts
        return placed, end

    outer.parse_array = parse_array  # type: ignore[attr-defined]
    outer.scan_once = json.scanner.py_make_scanner(outer)  # type: ignore[attr-defined]
    return outer.decode(text)


def _entries(text: str, arrays: list[Any], convert: Callable[[Any], Reference | BadEntry]) -> Entries:
    for array in arrays:
        if isinstance(array, _Placed):
            line, counted = 1, 0
            for start, item in zip(array.starts, array, strict=True):
                line, counted = line + text.count("\n", counted, start), start
                # A bare id in an array is as good as an entry that has nothing else.
                yield line, convert(item if isinstance(item, dict) else dict.fromkeys(["URL", "id"], item))


def _csl(item: dict[str, Any]) -> Reference | BadEntry:
    fields = {ours: text for theirs, ours in _CSL_FIELDS.items() if (text := _text(item.get(theirs)))}
    issued = item.get("issued")
    fields["year"] = _text(next(iter(issued.values()), "") if isinstance(issued, dict) else issued)
    # Better BibTeX and pandoc put the citation key here, and Zotero an address or a number.
    if "key" not in fields and "/" not in (key := _text(item.get("id"))) and not key.isdigit():
        fields["key"] = key
    kind = _CSL_KINDS.get(_text(item.get("type")), "misc")
    if kind in ("inproceedings", "incollection"):
        fields["booktitle"] = fields.pop("journal", "")
    return reference_from(
        fields,
        authors=map(_csl_name, _list(item.get("author") or item.get("editor"))),
        tags=[tag for each in _list(item.get("keyword")) for tag in split_tags(_text(each))],
        kind=kind,
    )


def _csl_name(name: Any) -> Name:
    if not isinstance(name, dict):
        return split_name(_text(name))
    parts = ("dropping-particle", "non-dropping-particle", "family", "literal")
    return (
        _text(name.get("given")),
        " ".join(_text(name.get(part)) for part in parts),
        _text(name.get("suffix")),
    )


def _exported(row: dict[str, Any]) -> Reference | BadEntry:
    citation = row["citation"] if isinstance(row.get("citation"), dict) else {}
    fields = {name: _text(value) for name, value in citation.items()}
    fields |= {ours: text for theirs, ours in _EXPORT_FIELDS.items() if (text := _text(row.get(theirs)))}
    names = _list(citation.get("names")) or [[name] for name in _list(row.get("authors"))]
    padded = ([*map(_text, _list(name)), "", "", ""] for name in names)
    return reference_from(
        fields,
        authors=[(parts[0], parts[1], parts[2]) for parts in padded],
        tags=map(_text, _list(row.get("tags"))),
        kind=fields.get("type", ""),
    )


def _text(value: Any) -> str:
    """Crossref puts a title in an array, and CSL a year in two."""
    while isinstance(value, list) and value:
        value = value[0]
    return str(value) if isinstance(value, str | int | float) else ""


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
