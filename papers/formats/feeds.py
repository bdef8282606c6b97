"""The daily listing from rss.arxiv.org, as RSS or as Atom."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from xml.etree.ElementTree import Element

from papers import schedule, taxonomy
from papers.formats import dates, fields
from papers.formats.document import Document, Items, attempt
from papers.formats.errors import InvalidRecord, UnknownFormat, UnreadableFile, quoted
from papers.formats.xml_stream import Part, child_text, text_of
from papers.ids import parse_id
from papers.records import Kind, Record

_KINDS = {
    "new": Kind.NEW,
    "cross": Kind.CROSS_LIST,
    "replace": Kind.REPLACEMENT,
    "replace-cross": Kind.REPLACEMENT,
}
_HEADING = frozenset({"title", "link", "id", "pubdate", "lastbuilddate", "updated"})
_SUBJECT_IN_TITLE = re.compile(r"(.{1,4000}) updates on arxiv\.org", re.IGNORECASE | re.DOTALL)
_SUBJECT_IN_ADDRESS = re.compile(r"arxiv\.org/(?:rss|atom)/([\w.+-]{1,4000})", re.IGNORECASE)
_PREAMBLE = re.compile(r"(?:arXiv:\S+\s+Announce Type:\s*(?P<type>[\w-]*)\s*)?(?:Abstract:\s*)?")


def parse(parts: Iterator[Part], document: Document) -> Items:
    heading: dict[str, str] = {}
    for part in parts:
        tag = part.element.tag
        if tag in _HEADING and part.text:
            heading[tag] = part.text
        elif tag in ("item", "entry"):
            if document.day is None:
                _describe(document, heading, child_text(part.element, "pubdate", "published"))
            yield attempt(
                part.place(document.item_count + 1), _record, part.element, document.day, document.categories
            )
    if document.day is None:
        _describe(document, heading, None)


def _describe(document: Document, heading: dict[str, str], first_item_date: str | None) -> None:
    """Fill in the feed's day, and the categories that it covers."""
    title = heading.get("title", "")
    address = heading.get("link") or heading.get("id", "")
    named = _SUBJECT_IN_TITLE.match(title) or _SUBJECT_IN_ADDRESS.search(address)
    codes = taxonomy.canonical_categories(fields.split_codes(named[1].replace("+", " "))) if named else ()
    if not codes or not all(taxonomy.CODE_PATTERN.fullmatch(code) for code in codes):
        raise UnknownFormat(f"a feed that is not one of arXiv's listings, titled {quoted(title)}")
    document.day = _day(heading, first_item_date)
    document.categories = frozenset().union(*(taxonomy.subject(code).categories for code in codes))


def _day(heading: dict[str, str], first_item_date: str | None) -> date:
    for midnight in (heading.get("pubdate"), first_item_date):
        with suppress(InvalidRecord):
            return dates.calendar_date(midnight)
    # An empty Atom feed has only the time at which it was built, in UTC.
    with suppress(InvalidRecord):
        return schedule.new_york_date(dates.moment(heading.get("updated") or heading.get("lastbuilddate")))
    raise UnreadableFile("The feed has no date that can be read, so its listing day is unknown.")


def _record(item: Element, day: date, covered: frozenset[str]) -> Record:
    spelling = child_text(item, "guid", "id") or child_text(item, "link")
    if not spelling:
        raise InvalidRecord("no id")
    arxiv_id = parse_id(spelling)
    description = child_text(item, "description", "summary") or ""
    preamble = _PREAMBLE.match(description)
    assert preamble  # all of it is optional
    announce_type = child_text(item, "announce_type") or preamble["type"] or ""
    if (kind := _KINDS.get(announce_type.lower())) is None:
        raise InvalidRecord(f"the announce type {quoted(announce_type)} is none of {', '.join(_KINDS)}")
    categories = fields.categories([each.get("term") or text_of(each) for each in item.findall("category")])
    return Record(
        id=arxiv_id,
        title=fields.title(child_text(item, "title")),
        abstract=fields.abstract(description[preamble.end() :]),
        authors=fields.authors(", ".join(map(text_of, item.findall("creator")))),
        categories=categories,
        day=day,
        kind=kind,
        cross_listed_in=tuple(code for code in categories if code in covered and kind is Kind.CROSS_LIST),
        version=arxiv_id.version,
        doi=fields.note(child_text(item, "doi"), "DOI"),
        journal_ref=fields.note(child_text(item, "journal_reference"), "journal reference"),
    )
