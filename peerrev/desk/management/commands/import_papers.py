import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm
from tqdm.utils import CallbackIOWrapper

from market.models import Settlement, Trade
from market.opening import settle_and_open
from market.settlement import latest_settlement
from papers.edition import is_live
from papers.formats import BadRecord, Format
from papers.importing import FileReport, import_file
from papers.listing_states import complete_listings
from papers.models import Paper
from papers.records import Kind
from papers.storing import Stored
from peerrev.desk.command import SiteCommand
from peerrev.desk.wording import span_of_listings

BAD_RECORDS_SHOWN = 50


class Command(SiteCommand):
    help = "Store the papers in some files, then settle the listings that they complete."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", metavar="FILE", nargs="+", help="plain or gzipped; - is standard input")
        parser.add_argument(
            "--complete", action="store_true", help="the feeds given cover all of arXiv's day"
        )
        parser.add_argument("--skip-bad", action="store_true", help="settle even if some records are bad")

    def handle(self, names: list[str], complete: bool, skip_bad: bool, **options: Any) -> None:
        reports = self._import(names)
        total = Stored()
        for report in reports:
            total += report.stored
        self.stdout.write(
            f"Papers: {total.added:,} added, {total.updated:,} updated, {total.unchanged:,} already here."
        )
        if total.new_earlier:
            self.stdout.write(f"{total.new_earlier:,} were new on an earlier day, and stay there.")
        if unread := sum(report.failure is not None for report in reports):
            raise CommandError(
                f"{unread} file(s) could not be read to the end, so nothing was settled."
                + _warning_of_passing_by(reports)
            )
        if (bad := sum(report.bad_records for report in reports)) and not skip_bad:
            raise CommandError(
                f"{bad:,} bad record(s) were left out and the rest were kept, but nothing was settled. "
                "Mend them and import again, or add --skip-bad to settle without them."
                + _warning_of_passing_by(reports)
            )
        self._settle(reports, feed_is_complete=complete)

    def _import(self, names: list[str]) -> list[FileReport]:
        paths = [Path(name) for name in names if name != "-"]
        for path in paths:
            if path.is_dir() or not path.exists():
                problem = "is a folder: name the files in it" if path.is_dir() else "does not exist"
                raise CommandError(f"{path} {problem}. Nothing was imported.")
        size = None if "-" in names else sum(path.stat().st_size for path in paths)
        self._bad_records = 0
        with tqdm(total=size, unit="B", unit_scale=True, desc="Importing", leave=False, disable=None) as bar:
            return [self._import_one(name, bar) for name in names]

    def _import_one(self, name: str, bar: "tqdm[Any]") -> FileReport:
        def name_bad_record(bad: BadRecord) -> None:
            self._bad_records += 1
            if self._bad_records <= BAD_RECORDS_SHOWN:
                with bar.external_write_mode():
                    self.stderr.write(f"{name}, {bad.place}: {bad.reason}")

        try:
            with _opened(name, bar) as stream:
                report = import_file(stream=stream, on_bad_record=name_bad_record)
        except OSError as error:
            report = FileReport(failure=error.strerror or str(error))
        with bar.external_write_mode():
            if report.failure:
                self.stderr.write(f"{name}: {report.failure}")
            else:
                self.stdout.write(f"{name}: {_describe(report)}")
        return report

    def _settle(self, reports: list[FileReport], *, feed_is_complete: bool) -> None:
        if is_live():
            self.stdout.write("Nothing settled: this site follows arXiv, so imports only add papers to read.")
            return
        days = {day for report in reports for day in report.whole_days(feed_is_complete=feed_is_complete)}
        if any(report.is_cut_short for report in reports):
            days -= {day for report in reports if report.is_cut_short for day in report.days}
            self.stdout.write("arXiv cuts feeds at 2,000 items, so a day with such a feed does not settle.")
        last_final = _last_final_day()
        completed = complete_listings(days=days)
        settled = [settlement.day for settlement in settle_and_open()]
        self.stdout.write(f"Settled {span_of_listings(settled)}." if settled else "Nothing new to settle.")
        if last_final and (passed := _unsettled_days(after=last_final)):
            self.stdout.write(
                "Trading has begun, so these days, which have papers but had not settled, are passed by "
                f"and will never move prices or pay: {', '.join(map(str, passed))}."
            )
        if older := sorted(set(completed) - set(Settlement.objects.values_list("day", flat=True))):
            self.stdout.write(
                f"Trading has begun, so {span_of_listings(older)} came too late to move prices or pay."
            )
        formats = {report.format for report in reports if report.days}
        if Format.FEED in formats and not feed_is_complete:
            self.stdout.write(
                "A feed adds papers to read and does not settle, as one category is not a day of arXiv. "
                "If these feeds cover the whole day, add --complete."
            )
        if formats - {Format.FEED, Format.LISTING}:
            self.stdout.write("Papers whose listing day is estimated are there to read, and never settle.")


def _last_final_day() -> date | None:
    """Once trading has begun, no day up to this one can settle any more."""
    latest = latest_settlement()
    return latest.day if latest and Trade.objects.exists() else None


def _unsettled_days(*, after: date) -> list[date]:
    """Those with new papers, between a day and the latest settlement."""
    settled = Settlement.objects.filter(day__gt=after).values_list("day", flat=True)
    papers = Paper.objects.countable().filter(day__gt=after, day__lt=max(settled, default=after))
    days = papers.exclude(day__in=settled).order_by("day").values_list("day", flat=True).distinct()
    return [day for day in days if day]


def _warning_of_passing_by(reports: list[FileReport]) -> str:
    last_final = _last_final_day()
    if last_final is None or is_live():
        return ""
    days = {day for report in reports for day in report.days}
    at_risk = sorted(day for day in days if day > last_final)
    if days and not at_risk:
        return ""
    what = span_of_listings(at_risk) if at_risk else "any listing in these files"
    return f" Trading has begun, so importing a later day first would pass by {what} for good."


@contextmanager
def _opened(name: str, bar: "tqdm[Any]") -> Iterator[BinaryIO]:
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
        yield cast(BinaryIO, CallbackIOWrapper(bar.update, stream, "read"))


def _describe(report: FileReport) -> str:
    kinds = {Kind.NEW: "new", Kind.CROSS_LIST: "cross-listed", Kind.REPLACEMENT: "replaced"}
    total = report.kinds.total()
    parts = [report.format.value if report.format else "", f"{total:,} paper{pluralize(total)}"]
    if report.format is Format.FEED and report.kinds:
        parts[-1] += f" ({', '.join(f'{report.kinds[kind]:,} {name}' for kind, name in kinds.items())})"
    if report.bad_records:
        parts.append(f"{report.bad_records:,} bad")
    if report.days:
        first, last = min(report.days), max(report.days)
        parts.append(str(first) if first == last else f"{first} to {last}")
    return ", ".join(parts)
