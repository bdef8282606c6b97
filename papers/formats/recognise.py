"""Which format a file is in, judged from its opening."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from papers.formats import feeds, json_lines, oai, query_api, xml_stream
from papers.formats.document import Document, Format, Items
from papers.formats.errors import ErrorPage, UnknownFormat, UnreadableFile, quoted
from papers.formats.source import UNDECODABLE, text_chunks

_OPENING = 256 * 1024  # characters
_OUR_KEY = re.compile(r'"\s*(?:id|title|abstract)\s*"\s*:', re.IGNORECASE)
_JSON_ARRAY = re.compile(r"\[(?:\s*\]\s*$|[ \t]*\n\s*\{|[ \t]*\{(?!.*\][ \t]*\n\s*\{))")
_HTML = re.compile(r"<(?:!doctype html|html|head|body|h1)[\s>]", re.IGNORECASE)
_HTML_TITLE = re.compile(r"<(?:title|h1)>([^<]+)", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<(?:\w+:)?(?:rss|feed|oai-pmh)[\s>]", re.IGNORECASE)


def read(stream: BinaryIO) -> Document:
    """Read any accepted format in constant memory. `UnreadableFile` comes from here or from iterating."""
    opening, chunks, fault = _look_ahead(text_chunks(stream))
    start = opening.lstrip()
    if _is_json_lines(start):
        return Document(Format.LISTING, lambda document: json_lines.parse(chunks, document))
    if start.startswith("<"):
        _refuse_html(start)
        return _read_xml(chunks)
    if not start and len(opening) >= _OPENING:
        raise UnknownFormat("nothing but white space")
    raise fault or _unrecognised(start)


def _look_ahead(chunks: Iterator[str]) -> tuple[str, Iterator[str], UnreadableFile | None]:
    """The opening, the whole text, and a fault within the opening, which the text raises in its turn."""
    opening, fault = "", None
    try:
        while len(opening) < _OPENING and (chunk := next(chunks, None)) is not None:
            opening += chunk
    except UnreadableFile as error:
        fault = error

    def whole() -> Iterator[str]:
        yield opening
        if fault:
            raise fault
        yield from chunks

    return opening, whole(), fault


def _is_json_lines(start: str) -> bool:
    if _JSON_ARRAY.match(start):
        return False
    lines = [line.strip() for line in start.split("\n")]
    if lines[0].startswith("{") and len(lines) == 1 and not lines[0].endswith("}"):
        return True  # cut off, or very long
    if lines[0].startswith("{") and _OUR_KEY.search(lines[0]):
        return True
    if start.startswith("<") and (_FIRST_TAG.search(start) or _HTML.search(start)):
        return False
    # The first line may be a bad one, or a heading.
    return any(line.startswith("{") and line.endswith("}") and _OUR_KEY.search(line) for line in lines)


def _refuse_html(start: str) -> None:
    html, xml = _HTML.search(start), _FIRST_TAG.search(start)
    if html and not (xml and xml.start() < html.start()):
        title = _HTML_TITLE.search(start)
        raise ErrorPage(f"an HTML page titled {quoted(title[1].strip())}" if title else "an HTML page")


def _unrecognised(start: str) -> UnreadableFile:
    first_line = start.partition("\n")[0].strip()
    if not start:
        return UnreadableFile("The file is empty.")
    if _JSON_ARRAY.match(start):
        return UnknownFormat("a JSON array (to put one paper on each line: jq -c '.[]' FILE)")
    if first_line == "{":
        return UnknownFormat("JSON spread over many lines (to put one paper on each line: jq -c . FILE)")
    if first_line.startswith("{"):
        return UnknownFormat(f"JSON that describes no paper, beginning {quoted(first_line)}")
    if "\0" in start or UNDECODABLE in first_line:
        return UnknownFormat("binary data")
    if len(re.findall(r"[,;\t]", first_line)) >= 2 and "title" in first_line.lower():
        return UnknownFormat(f"a CSV table, beginning {quoted(first_line)}")
    return UnknownFormat(f"plain text, beginning {quoted(first_line)}")


def _read_xml(chunks: Iterator[str]) -> Document:
    parts = xml_stream.parts(chunks)
    root = next(parts).element.tag
    if root == "rss":
        return Document(Format.FEED, lambda document: feeds.parse(parts, document))
    if root == "feed":
        return Document(Format.FEED, lambda document: _parse_atom(parts, document))
    if root == "oai-pmh":
        return Document(Format.OAI, lambda document: oai.parse(parts, document))
    if root == "rdf":
        raise UnknownFormat("RSS 1.0, which arXiv has retired")
    raise UnknownFormat(f"XML whose root element is {quoted(root)}")


def _parse_atom(parts: Iterator[xml_stream.Part], document: Document) -> Items:
    """The daily feeds and the query API both speak Atom; what precedes the entries tells them apart."""
    heading: dict[str, xml_stream.Part] = {}
    for part in parts:
        if part.element.tag in ("id", "title", "updated", "totalresults", "entry"):
            heading[part.element.tag] = part
        if "entry" in heading:
            break
    if "totalresults" in heading or ("id" in heading and "arxiv.org/api/" in heading["id"].text):
        document.format = Format.QUERY
    parse = query_api.parse if document.format is Format.QUERY else feeds.parse
    yield from parse(chain(heading.values(), parts), document)
