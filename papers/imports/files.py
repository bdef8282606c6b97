"""Importing files of papers, and deciding which of their days are complete."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import BinaryIO

from django.utils import timezone

from papers import formats
from papers.edition import is_live
from papers.formats.limits import FEED_ITEMS
from papers.imports import feed_checks
from papers.imports.batches import Storer
from papers.imports.storing import BATCH_SIZE, Stored
from papers.records import DaySource, Kind, Record


@dataclass
class FileReport:
    format: formats.Format | None = None
    stored: Stored = field(default_factory=Stored)
    kinds: Counter[Kind] = field(default_factory=Counter)
    days: set[date] = field(default_factory=set)
    bad_records: int = 0
    failure: str | None = None  # why the file could not be read to its end
    is_cut_short: bool = False
    # Of a feed:
    feed_day: date | None = None
    feed_categories: frozenset[str] = frozenset()
    new_versions: dict[int, int] = field(default_factory=dict)

    def why_distrusted(self, run: Sequence["FileReport"]) -> str | None:
        """Ask once all the run's files are stored, since any of them may show this one up."""
        day = self.feed_day
        latest = max((each.feed_day for each in run if each.feed_day), default=None)
        if day and not any(
            each.feed_day == latest and each.feed_categories & self.feed_categories for each in run
        ):
            return f"the feed is stale: it is of {day}, and {latest} has no feed of its category"
        if day and feed_checks.were_new_earlier(self.new_versions, day):
            return f"the feed is stale: it repeats earlier papers under {day}"
        if day and not self.kinds and self.feed_categories & feed_checks.categories_with_items(day):
            return f"the feed is stale: it is empty, though {day} has papers in its category"
        return None

    def whole_days(self, *, feed_is_complete: bool) -> set[date]:
        """The days that this file covers for all of arXiv."""
        is_whole_feed = self.format is formats.Format.FEED and feed_is_complete and not self.is_cut_short
        return self.days if self.format is formats.Format.LISTING or is_whole_feed else set()


def import_file(
    *,
    stream: BinaryIO,
    on_bad_record: Callable[[formats.BadRecord], None],
    storer: Storer | None = None,
) -> FileReport:
    """Store every good record, also those before the place where a file breaks off."""
    report, storer = FileReport(), storer or Storer()
    tomorrow = timezone.localdate() + timedelta(days=1)
    only_to_read = is_live()
    batch: list[Record] = []
    try:
        document = formats.read(stream)
        for item in document:
            if isinstance(item, Record) and item.day and item.day > tomorrow:
                item = formats.BadRecord(
                    f"paper {item.id.text}", f"its date, {item.day}, is later than tomorrow"
                )
            if isinstance(item, formats.BadRecord):
                report.bad_records += 1
                on_bad_record(item)
                continue
            report.kinds[item.kind] += 1
            if item.day:
                report.days.add(item.day)
            # A live site counts only what it fetches itself, and lets that overrule a file's days.
            batch.append(replace(item, day_source=DaySource.ESTIMATE) if only_to_read else item)
            # A feed is judged whole, before any of it is stored.
            if len(batch) == (FEED_ITEMS if document.format is formats.Format.FEED else BATCH_SIZE):
                _store(batch, document, report, storer)
                batch = []
        report.format, report.is_cut_short = document.format, document.is_cut_short
        report.feed_day, report.feed_categories = document.day, document.categories
    except formats.UnreadableFile as error:
        report.failure = str(error)
    if batch:
        _store(batch, document, report, storer)
    return report


def _store(records: list[Record], document: formats.Document, report: FileReport, storer: Storer) -> None:
    if document.day:
        new = feed_checks.new_versions(records)
        report.new_versions = report.new_versions or new
        if feed_checks.were_new_earlier(new, document.day):
            # Its cross-lists and replacements are yesterday's too. Its new papers keep their own day.
            records = [record for record in records if record.kind is Kind.NEW]
    for start in range(0, len(records), BATCH_SIZE):
        storer.store(records[start : start + BATCH_SIZE], report.stored)
