"""A page of OAI-PMH, in the metadata format `arXivRaw` or `arXiv`."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from papers import schedule
from papers.formats import dates, fields, history
from papers.formats.document import Document, Items, attempt
from papers.formats.errors import InvalidRecord, OaiError, UnknownFormat, quoted
from papers.formats.xml_stream import Part, child_text
from papers.ids import parse_id
from papers.records import DaySource, Record

# What the other verbs answer with.
_NOT_RECORDS = frozenset({"header", "set", "identify", "listmetadataformats"})


def parse(parts: Iterator[Part], document: Document) -> Items:
    number = 0
    for part in parts:
        element = part.element
        if element.tag == "record":
            number += 1
            if element.find("header[@status='deleted']") is None:
                yield attempt(part.place(number), _record, element)
        elif element.tag == "resumptiontoken":
            document.resumption_token = part.text or None
        elif element.tag == "error":
            raise OaiError(element.get("code", ""), part.text)
        elif element.tag in _NOT_RECORDS:
            raise UnknownFormat("an OAI-PMH answer without records (ask with verb=ListRecords)")


def _record(record: Element) -> Record:
    paper = record.find("metadata/*")
    if paper is None:
        raise InvalidRecord("no metadata")
    if paper.tag not in ("arxivraw", "arxiv"):
        raise UnknownFormat(f"OAI-PMH in the format {quoted(paper.tag)} (ask with metadataPrefix=arXivRaw)")
    datestamp = child_text(record, "header/datestamp")
    described = Record(
        id=parse_id(child_text(paper, "id") or child_text(record, "header/identifier") or ""),
        title=fields.title(child_text(paper, "title")),
        abstract=fields.abstract(child_text(paper, "abstract") or ""),
        authors=fields.authors(_authors(paper)),
        categories=fields.categories(child_text(paper, "categories")),
        day_source=DaySource.ESTIMATE,
        # A record is the whole truth about a paper: what it leaves out, the paper does not have.
        comments=fields.note(child_text(paper, "comments") or "", "comments"),
        doi=fields.note(child_text(paper, "doi") or "", "DOI"),
        journal_ref=fields.note(child_text(paper, "journal-ref") or "", "journal reference"),
        datestamp=dates.calendar_date(datestamp) if datestamp else None,
    )
    if paper.tag == "arxivraw":
        return _with_versions(described, paper.findall("version"))
    created = dates.calendar_date(child_text(paper, "created"))
    return replace(described, day=history.day_within_month_of(described.id, created))


def _authors(paper: Element) -> str | list[str]:
    if paper.tag == "arxivraw":
        return child_text(paper, "authors") or ""
    return [
        " ".join(child_text(author, part) or "" for part in ("forenames", "keyname", "suffix"))
        for author in paper.findall("authors/author")
    ]


def _with_versions(record: Record, elements: list[Element]) -> Record:
    versions = history.versions([(each.get("version"), child_text(each, "date")) for each in elements])
    latest = max(elements, key=lambda each: history.version_number(each.get("version")))
    return replace(
        record,
        day=schedule.listing_day_for_submission(versions[0].submitted),
        version=versions[-1].number,
        versions=versions,
        withdrawn=child_text(latest, "size") == "0kb" and "I" in (child_text(latest, "source_type") or ""),
    )
