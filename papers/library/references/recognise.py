"""Telling a format by its content, since pasted text has no file name."""

import math
import re
from itertools import islice

import charset_normalizer

from . import bibtex, free_text, json_files, ris, table
from .reference import Entries, Reading, Unreadable

LARGEST_FILE = 30_000_000  # in bytes; 10,000 entries with abstracts have about 20 million
MOST_ENTRIES = 20_000
MOST_LINES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# What comes along when a file is copied from a chat or from source code.
_COMMENT = r'// (?:.*(?=\n\s{0,9}[\[{]\s{0,9}[{"])|(?!.*\d{4}).*)'  # before JSON, or with no id in it
_WRAPPING = re.compile(rf"\A\s{{0,9}}(?:```\w*$|{_COMMENT})|(?<=\n)```(?=\s{{0,9}}\Z)", re.MULTILINE)
_BIBTEX = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(]", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{"\]])')
_XML = re.compile(r"\s*<(?:\?xml|rdf:RDF)")
_FORMATS = "Export your papers as BibTeX, RIS, CSL JSON or CSV."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"An import can have {LARGEST_FILE // 10**6} MB at most. Split it into parts.")


def decode(content: bytes) -> str:
    check_size(len(content))
    # Judged by its look alone, UTF-8 with few accents is sometimes taken for Windows' code page.
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None:
        raise Unreadable(f"This is not a text file, or not in UTF-8. {_FORMATS}")
    return str(text)


def read_references(text: str) -> Reading:
    """Raises Unreadable only for what spoils the whole. A bad entry costs only itself."""
    check_size(len(text))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if text.count("\n") > MOST_LINES:
        raise Unreadable(f"An import can have {MOST_LINES:,} lines at most. Split it into parts.")
    name, entries = _recognise(_WRAPPING.sub(lambda match: "\n" * match[0].count("\n"), text))
    found = list(islice(entries, MOST_ENTRIES + 1))
    _check_count(len(found))
    if not found:
        raise Unreadable("There are no papers in this.")
    return Reading(name, found)


def _recognise(text: str) -> tuple[str, Entries]:
    if text[:1000].count("\0") > 1 or text.startswith("%PDF") or _XML.match(text):
        raise Unreadable(f"This kind of file cannot be read. {_FORMATS}")
    if _JSON.match(text):
        return json_files.read(text)
    # A note may quote another format, so whichever starts first is the file's.
    as_bibtex, as_ris = _BIBTEX.search(text), ris.START.search(text)
    start = min((match.start() for match in (as_bibtex, as_ris) if match), default=len(text))
    if heading := table.find_heading(text[:start]):
        return "CSV", table.read(text, heading)
    if as_bibtex and as_bibtex.start() == start:
        _check_count(len(list(islice(_BIBTEX.finditer(text), MOST_ENTRIES + 1))))
        return "BibTeX", bibtex.read(text)
    return ("RIS", ris.read(text)) if as_ris else ("text", free_text.read(text))


def _check_count(count: int) -> None:
    if count > MOST_ENTRIES:
        raise Unreadable(f"An import can have {MOST_ENTRIES:,} entries at most. Split it into parts.")
