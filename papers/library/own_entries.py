"""A reader's own entries, made from what a file or arXiv says of a paper."""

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
        entry.look_up_at = None if entry.title and entry.abstract else timezone.now()
    return entry


def describe(entry: OwnEntry, *, title: str | None, abstract: str, authors: list[str]) -> None:
    """Set the fields in `DESCRIPTION`, from TeX. Without a title, the entry keeps its own."""
    if title is not None:
        typeset = typeset_tex(title)
        entry.title, entry.title_html, entry.title_key = typeset.text, typeset.html, title_key(typeset.text)
    entry.abstract, entry.authors = as_text(abstract), authors
    entry.search_text = f" {search_text(title=entry.title, abstract=entry.abstract, authors=authors)} "


def identity_of(entry: OwnEntry) -> Identity:
    return Identity(entry.paper_key, entry.doi, entry.title_key, entry.authors, entry.year)


def typeset_names(names: list[Name]) -> list[Name]:
    typeset = ((_part(given), _part(family), _part(suffix)) for given, family, suffix in names)
    return [name for name in typeset if any(name)]


def whole_name(name: Name) -> str:
    return " ".join(filter(None, name))


def _part(tex: str) -> str:
    return tex if tex.replace(" ", "").isalpha() and tex != "others" else tex and typeset_name(tex)
