"""A file being read: its records, and what it says about itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum

from papers.formats import limits
from papers.formats.errors import InvalidRecord, PastLimit
from papers.ids import InvalidId
from papers.records import Record


class Format(Enum):
    LISTING = "JSON Lines"
    SNAPSHOT = "Kaggle snapshot"
    FEED = "arXiv feed"
    OAI = "OAI-PMH page"
    QUERY = "query API page"


@dataclass(frozen=True, slots=True)
class BadRecord:
    place: str  # such as "line 17" or "item 4, line 120"
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


Items = Iterator[Record | BadRecord]


class Document:
    """Iterable once. `format` and `day` are set by the first record; the rest, by the end."""

    def __init__(self, format: Format, parse: Callable[["Document"], Items]) -> None:
        self.format = format
        self.item_count = 0  # yielded so far, bad ones included
        self.day: date | None = None  # of a feed, even an empty one
        self.categories: frozenset[str] = frozenset()  # that a feed covers
        self.resumption_token: str | None = None  # OAI-PMH, as the page has it; None on the last page
        self._items = self._counted(parse(self))

    def __iter__(self) -> Items:
        return self._items

    @property
    def is_cut_short(self) -> bool:
        """Whether arXiv has probably left papers out of this feed."""
        return self.format is Format.FEED and self.item_count == limits.FEED_ITEMS

    def _counted(self, items: Items) -> Items:
        bad_in_a_row = 0
        for item in items:
            if isinstance(item, BadRecord):
                bad_in_a_row += 1
                if bad_in_a_row > limits.BAD_RECORDS_IN_A_ROW:
                    raise PastLimit(
                        f"over {limits.BAD_RECORDS_IN_A_ROW:,} bad records in a row, up to {item}"
                    )
            else:
                bad_in_a_row = 0
            self.item_count += 1
            yield item


def attempt(place: str, build: Callable[..., Record], *arguments: object) -> Record | BadRecord:
    try:
        return build(*arguments)
    except (InvalidRecord, InvalidId) as error:
        return BadRecord(place, str(error))
