"""Our own JSON Lines and Kaggle's snapshot: one paper on each line."""

import json
import math
from collections.abc import Iterator
from typing import Any

from papers import schedule
from papers.formats import dates, fields, history, limits
from papers.formats.document import BadRecord, Document, Format, Items
from papers.formats.errors import CutOff, InvalidRecord, PastLimit, quoted
from papers.ids import ArxivId, InvalidId, parse_id
from papers.records import DaySource, Record

JsonObject = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string harms nobody
_USUAL_KEYS = frozenset({"id", "title", "authors", "abstract", "categories", "date"})
_REMARKS = ("#", "//", "```")
_TOO_DEEP = f"JSON nested deeper than the limit of {limits.NESTING} levels"


def parse(chunks: Iterator[str], document: Document) -> Items:
    has_stated_days = False
    for number, (line, is_ended) in enumerate(_lines(chunks), 1):
        try:
            if len(line) > limits.RECORD:
                raise InvalidRecord(f"longer than the limit of {limits.RECORD:,} characters")
            line = line.strip().lstrip("\ufeff")  # joined files bring their byte order marks along
            if not line or line.startswith(_REMARKS):
                continue
            if not is_ended and _stops_midway(line):
                raise CutOff(f"line {number} stops midway")
            paper = _decode(line)
            if "versions" in paper and "date" not in paper:
                document.format = Format.LISTING if has_stated_days else Format.SNAPSHOT
                yield _snapshot_record(paper)
            else:
                record = _listing_record(paper)
                document.format, has_stated_days = Format.LISTING, True
                yield record
        except (InvalidRecord, InvalidId) as error:
            yield BadRecord(f"line {number}", str(error))


def _lines(chunks: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether a newline ends it. Of a line past the limit, only enough is kept to show it."""
    line, dropped = "", 0
    for chunk in chunks:
        *ends, beginning = chunk.split("\n")
        for end in ends:
            yield line + end, True
            line, dropped = "", 0
        if len(line) <= limits.RECORD:
            line += beginning
        elif len(line) + (dropped := dropped + len(beginning)) > limits.ENDLESS_LINE:
            raise PastLimit(f"a line has over {limits.ENDLESS_LINE:,} characters")
    yield line, False


def _stops_midway(line: str) -> bool:
    try:
        _DECODER.raw_decode(line)
    except json.JSONDecodeError as error:
        ran_out = error.pos == len(line) or error.msg.startswith("Unterminated")
        return line.startswith("{") and (ran_out or not line.endswith("}"))
    except (ValueError, RecursionError):
        pass
    return False


def _decode(line: str) -> JsonObject:
    try:
        paper = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InvalidRecord(f"not JSON ({error.msg.removesuffix(' at')} at column {error.colno})") from None
    except ValueError:
        raise InvalidRecord("a number with thousands of digits") from None
    except RecursionError:
        raise InvalidRecord(_TOO_DEEP) from None
    if line.count("[") + line.count("{") > limits.NESTING and _is_too_deep(paper):
        raise InvalidRecord(_TOO_DEEP)
    if not isinstance(paper, dict):
        raise InvalidRecord("not a JSON object")
    if paper.keys() == _USUAL_KEYS:
        return paper
    # An exact key wins over another spelling of it.
    return {key.strip().lower().replace("-", "_"): value for key, value in paper.items()} | paper


def _is_too_deep(value: object, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    members = value.values() if isinstance(value, dict) else value
    return depth > limits.NESTING or any(_is_too_deep(member, depth + 1) for member in members)


def _listing_record(paper: JsonObject) -> Record:
    arxiv_id = _id(paper.get("id"))
    return Record(
        id=arxiv_id,
        **_description(paper),
        day=dates.calendar_date(paper.get("date")),
        version=arxiv_id.version,
    )


def _snapshot_record(paper: JsonObject) -> Record:
    listed = paper["versions"]
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise InvalidRecord("no date, and versions that do not tell when they were created")
    versions = history.versions([(each.get("version"), each.get("created")) for each in listed])
    return Record(
        id=_id(paper.get("id")),
        **_description(paper),
        day=schedule.listing_day_for_submission(versions[0].submitted),
        day_source=DaySource.ESTIMATE,
        version=versions[-1].number,
        versions=versions,
    )


def _description(paper: JsonObject) -> JsonObject:
    authors = paper.get("authors")
    if isinstance(authors, list):
        authors = [each.get("name", each) if isinstance(each, dict) else each for each in authors]
    return {
        "title": fields.title(paper.get("title")),
        "abstract": fields.abstract(paper.get("abstract")),
        "authors": fields.authors(authors),
        "categories": fields.categories(paper.get("categories")),
        "comments": _note(paper, "comments"),
        "doi": _note(paper, "doi"),
        "journal_ref": _note(paper, "journal_ref"),
    }


def _note(paper: JsonObject, key: str) -> str | None:
    value = paper.get(key)
    if isinstance(value, int | float):  # data frames write NaN for a gap, and a number for "2024"
        value = None if value != value else str(value)
    return fields.note(value, key)


def _id(value: object) -> ArxivId:
    if isinstance(value, float) and math.isfinite(value):
        # A number has no leading or trailing zeros, but the year tells how many digits the id had.
        restored = f"{value:010.5f}" if value >= 1501 else f"{value:09.4f}"
        value = restored if float(restored) == value else str(value)
    if value is None:
        raise InvalidRecord("no id")
    if not isinstance(value, str):
        raise InvalidRecord(f"{quoted(value)} is not an arXiv id such as 2504.12345")
    return parse_id(value)
