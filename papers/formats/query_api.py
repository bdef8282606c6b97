"""A saved page of the query API, which knows when a paper was submitted but not when it was listed."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from papers import schedule, taxonomy
from papers.formats import dates, fields
from papers.formats.document import Document, Items, attempt
from papers.formats.errors import ErrorPage, quoted
from papers.formats.xml_stream import Part, child_text, text_of
from papers.ids import parse_id
from papers.records import DaySource, Record


def parse(parts: Iterator[Part], document: Document) -> Items:
    for part in parts:
        entry = part.element
        if entry.tag != "entry":
            continue
        # A real paper may be titled "Error" too, but its id leads to its abstract.
        if child_text(entry, "title") == "Error" and "/abs/" not in (child_text(entry, "id") or ""):
            raise ErrorPage(f"the query API answered {quoted(child_text(entry, 'summary') or 'Error', 200)}")
        yield attempt(part.place(document.item_count + 1), _record, entry)


def _record(entry: Element) -> Record:
    arxiv_id = parse_id(child_text(entry, "id") or "")
    terms = [each.get("term", "") for each in entry.findall("primary_category") + entry.findall("category")]
    return Record(
        id=arxiv_id,
        title=fields.title(child_text(entry, "title")),
        abstract=fields.abstract(child_text(entry, "summary") or ""),
        authors=fields.authors([text_of(name) for name in entry.findall("author/name")]),
        categories=fields.categories([term for term in terms if _is_category(term)]),
        day=schedule.listing_day_for_submission(dates.moment(child_text(entry, "published"))),
        day_source=DaySource.ESTIMATE,
        version=arxiv_id.version,
        comments=fields.note(child_text(entry, "comment"), "comments"),
        doi=fields.note(child_text(entry, "doi"), "DOI"),
        journal_ref=fields.note(child_text(entry, "journal_ref"), "journal reference"),
    )


def _is_category(term: str) -> bool:
    """Older pages mix in ACM and MSC classes, such as `K.m` and `68Q32`."""
    return taxonomy.is_known(term) or (term[:1].islower() and bool(taxonomy.CODE_PATTERN.fullmatch(term)))
