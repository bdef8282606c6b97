"""A reader's own entries, made from what a file or arXiv says of a paper."""

from typing import Any

from django.utils import timezone

from papers.ids import parse_id
from papers.library.identities import Identity, title_key
from papers.library.models import OwnEntry
from papers.library.references import Reference
from papers.library.references.reference import Name
from papers.library.references.tex import as_text, typeset_tex
from papers.search.documents import search_text
from papers.typesetting import typeset_name

ET_AL = ("", "others", "")  # as BibTeX ends a list of authors that is cut short
DESCRIPTION = ("title", "title_html", "title_key", "abstract", "authors", "search_text")
_FILLED_IN = ("abstract", "authors", "year", "url", "doi", "arxiv_id", "paper_key")


def entry_from(reference: Reference) -> OwnEntry:
    """Not stored, and without what the reader added. Typesetting takes a while, so hold no lock."""
    entry = OwnEntry(year=reference.year, url=reference.url, doi=reference.doi, arxiv_id=reference.arxiv_id)
    names = typeset_names(reference.authors)
    entry.citation = {name: text for name, tex in reference.details.items() if (text := as_text(tex))}
    entry.citation |= {"type": reference.kind, "names": names}
    if any(family == "others" for _, family, _ in reference.authors):
        entry.citation["names"] = [*names, ET_AL]
    describe(entry, title=reference.title, abstract=reference.abstract, authors=list(map(whole_name, names)))
    if reference.arxiv_id:
        arxiv_id = parse_id(reference.arxiv_id)
        entry.paper_key, entry.year = arxiv_id.key, entry.year or arxiv_id.year
    _plan_look_up(entry)
    return entry


def fill_in(entry: OwnEntry, fuller: OwnEntry) -> dict[str, Any]:
    """Store in an entry what it lacks. Returns the values that were replaced, for `revise` to put back."""
    names = [name for name in _FILLED_IN if not getattr(entry, name)]
    if identity_of(entry).takes_title_of(identity_of(fuller)):
        names += ["title", "title_html", "title_key", "year"]
    values = {name: value for name in names if (value := getattr(fuller, name))}
    cited = {name: value for name, value in entry.citation.items() if value and value != "misc"}
    values["citation"] = fuller.citation | cited
    before = {name: getattr(entry, name) for name in values if getattr(entry, name) != values[name]}
    revise(entry, values)
    return before


def revise(entry: OwnEntry, values: dict[str, Any]) -> None:
    """Store these fields, and what follows from them. The caller holds the library's lock."""
    for name, value in values.items():
        setattr(entry, name, value)
    _index(entry)
    _plan_look_up(entry)
    entry.save(update_fields=[*values, "search_text", "look_up_at", "failed_lookups"])


def describe(entry: OwnEntry, *, title: str | None, abstract: str, authors: list[str]) -> None:
    """Set the fields in `DESCRIPTION`, from TeX. Without a title, the entry keeps its own."""
    if title is not None:
        typeset = typeset_tex(title)
        entry.title, entry.title_html, entry.title_key = typeset.text, typeset.html, title_key(typeset.text)
    entry.abstract, entry.authors = as_text(abstract), authors
    _index(entry)


def identity_of(entry: OwnEntry) -> Identity:
    return Identity(entry.paper_key, entry.doi, entry.title_key, entry.authors, entry.year)


def typeset_names(names: list[Name]) -> list[Name]:
    typeset = ((_part(given), _part(family), _part(suffix)) for given, family, suffix in names)
    return [name for name in typeset if any(name)]


def whole_name(name: Name) -> str:
    return " ".join(filter(None, name))


def _index(entry: OwnEntry) -> None:
    entry.search_text = f" {search_text(title=entry.title, abstract=entry.abstract, authors=entry.authors)} "


def _plan_look_up(entry: OwnEntry) -> None:
    is_wanted = entry.arxiv_id and not (entry.title and entry.abstract)
    entry.look_up_at, entry.failed_lookups = timezone.now() if is_wanted else None, 0


def _part(tex: str) -> str:
    return tex if tex.replace(" ", "").isalpha() and tex != "others" else tex and typeset_name(tex)
