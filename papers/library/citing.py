"""Anything in a library as BibTeX, under a key that stays the same for as long as it is there."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from papers.library.bibtex import citation_key
from papers.library.bibtex.entries import HARMLESS_DOI, format_entry, name_as_tex, paper_fields, with_preamble
from papers.library.bibtex.text import text_as_tex
from papers.library.bibtex.titles import title_as_tex
from papers.library.models import OwnEntry, SavedPaper
from papers.library.own_entries import ET_AL
from papers.library.references.fields import DETAILS

_PLAIN_PART = re.compile(r"(?!.*(?:,|\band\b))", re.IGNORECASE)  # of a name: BibTeX would split at these


def key_of(item: SavedPaper | OwnEntry) -> str:
    if item.citation_key:
        return item.citation_key
    return (
        citation_key(item.paper)
        if isinstance(item, SavedPaper)
        else f"arxiv-{item.arxiv_id.replace('/', '-')}"
    )


def library_bibtex(items: Iterable[SavedPaper | OwnEntry], *, with_notes: bool) -> str:
    """Tags go with the notes: both are the reader's alone."""
    return with_preamble(_entry(item, with_notes) for item in items)


def _entry(item: SavedPaper | OwnEntry, with_notes: bool) -> str:
    if isinstance(item, SavedPaper):
        kind, fields = "misc", paper_fields(item.paper)
    else:
        kind, fields = item.citation.get("type", "misc"), _own_fields(item)
        fields["abstract"] = (
            text_as_tex(item.abstract) if with_notes else ""
        )  # which no one else has a copy of
    if with_notes:
        fields |= {"keywords": text_as_tex(", ".join(item.tag_names)), "annote": text_as_tex(item.note)}
    return format_entry(kind, key_of(item), fields)


def _own_fields(entry: OwnEntry) -> dict[str, str]:
    names = entry.citation.get("names") or [(name, "", "") for name in entry.authors]
    authors = " and ".join(filter(None, (_name(*name) for name in names)))
    fields = {
        "title": f"{{{title_as_tex(entry.title_html)}}}" if entry.title else "",
        "author": authors,
        "key": "" if authors else text_as_tex(key_of(entry)),
        "year": str(entry.year or ""),
        **{name: text_as_tex(entry.citation.get(name, "")) for name in DETAILS},
        "eprint": entry.arxiv_id,
        "archivePrefix": "arXiv" if entry.arxiv_id else "",
        "url": quote(entry.link, safe="%/:?#[]@!$&'()*+,;=~"),
    }
    if HARMLESS_DOI.fullmatch(entry.doi):
        return fields | {"doi": entry.doi}
    return fields | {"note": text_as_tex(f"doi:{entry.doi}") if entry.doi else ""}


def _name(given: str, family: str, suffix: str) -> str:
    """As her file had split it."""
    if (given, family, suffix) == ET_AL:
        return family
    if not family:
        return name_as_tex(given)
    if not given:
        return name_as_tex(family) if " " not in family else f"{{{{}}{text_as_tex(family)}}}"
    parts = [text_as_tex(part).strip(" -") for part in (family, suffix, given) if part]
    return ", ".join(part if _PLAIN_PART.match(part) else f"{{{part}}}" for part in parts)
