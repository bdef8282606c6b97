"""Dates as people and programs spell them, and arXiv's timestamps."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from papers.formats.errors import InvalidRecord, quoted

_YEARS = range(1986, 2100)  # a few of arXiv's papers are dated before it opened in 1991
_LONGEST_SPELLING = 80
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    name[:length]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, 9)
}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_TIME = re.compile(
    r"(?:t|\b(?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[a-z]{1,2}[sd]t|cet)? ?"
    r"(?:[+-]\d\d(?::?\d\d)?)?"
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of\b)?")
_PART = re.compile(r"[0-9]+|[^\s0-9,./-]+")
_UNIX_TIME = re.compile(r"([0-9]{9,10})(?:000000|[0-9]{3}|\.[0-9]+)?")


def calendar_date(value: object) -> date:
    """The date as written: a time and a zone after it shift nothing. Unix time counts in UTC."""
    if value is None or value == "":
        raise InvalidRecord("no date")
    return _calendar_date(str(value).strip()[: _LONGEST_SPELLING + 1])


@lru_cache(maxsize=1024)
def _calendar_date(spelling: str) -> date:
    readings = sorted(day for day in _readings(spelling) if day.year in _YEARS)
    if not readings or len(spelling) > _LONGEST_SPELLING:
        raise InvalidRecord(f"{quoted(spelling)} is not a date such as 2025-11-20")
    if len(readings) > 1:
        choices = " or ".join(map(str, readings))
        raise InvalidRecord(f"the date {quoted(spelling)} is ambiguous; write {choices}")
    return readings[0]


def _readings(spelling: str) -> set[date]:
    if unix_time := _UNIX_TIME.fullmatch(spelling):
        return {datetime.fromtimestamp(int(unix_time[1]), UTC).date()}
    with suppress(ValueError):
        return {datetime.fromisoformat(spelling).date()}
    parts = _PART.findall(_ORDINAL.sub("", _TIME.sub(" ", _WEEKDAY.sub("", spelling.lower()))))
    if len(parts) != 3:
        return set()
    first, second, third = parts
    readings = set()
    for year, month, day in ((first, second, third), (third, second, first), (third, first, second)):
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError, OverflowError):
                century = 0 if len(year) == 4 else 1900 if year >= "91" else 2000
                readings.add(date(century + int(year), _MONTHS.get(month) or int(month), int(day)))
    return readings


def moment(value: object) -> datetime:
    """One of arXiv's timestamps, ISO 8601 or as in email, in its own zone; UTC if it names none."""
    if value is None or value == "":
        raise InvalidRecord("no date")
    spelling = str(value).strip()
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError, IndexError):
            parsed = parse(spelling[:_LONGEST_SPELLING])
            if parsed.year in _YEARS:
                return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    raise InvalidRecord(f"{quoted(spelling)} is not a time such as 2025-11-20T18:30:00Z")
