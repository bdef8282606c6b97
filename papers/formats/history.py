"""A paper's versions, and the listing day that they suggest when no source states one."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta

from papers import schedule
from papers.formats import dates, limits
from papers.formats.errors import InvalidRecord, quoted
from papers.ids import ArxivId
from papers.records import Version

_LABEL = re.compile(r"v?([1-9][0-9]{0,2})")


def version_number(label: object) -> int:
    if match := _LABEL.fullmatch(str(label).strip().lower()):
        return int(match[1])
    raise InvalidRecord(f"{quoted(label)} is not a version such as v1")


def versions(labels_and_times: Sequence[tuple[object, object]]) -> tuple[Version, ...]:
    """Oldest first, each once, and never empty."""
    if not labels_and_times:
        raise InvalidRecord("no versions")
    if len(labels_and_times) > limits.VERSIONS:
        raise InvalidRecord(f"{len(labels_and_times):,} versions; the limit is {limits.VERSIONS}")
    submitted = {version_number(label): dates.moment(time) for label, time in labels_and_times}
    return tuple(Version(number, submitted[number]) for number in sorted(submitted))


def day_within_month_of(arxiv_id: ArxivId, created: date) -> date:
    """`created` may be a later version's date, but an id always tells the month of the announcement."""
    first = date(arxiv_id.year, arxiv_id.month, 1)
    after_last = first + timedelta(days=monthrange(first.year, first.month)[1])
    earliest = first if schedule.is_weekday(first) else schedule.next_weekday(first)
    return min(max(schedule.next_weekday(created), earliest), schedule.previous_weekday(after_last))
