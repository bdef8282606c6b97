import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm
from tqdm.utils import CallbackIOWrapper

from papers.formats import BadRecord, Format
from papers.imports.batches import Storer, storing_one_behind
from papers.imports.files import FileReport, import_file
from papers.imports.storing import Stored
from papers.records import Kind
from peerrev.operations.command import SiteCommand
from peerrev.operations.import_settling import settle_import, warning_of_passing_by

BAD_RECORDS_SHOWN = 50


class Command(SiteCommand):
    help = "Store the papers in some files, then settle the listings that they complete."
    when_interrupted = "Stopped. What was stored is kept: run the same command again for the rest."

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
                + warning_of_passing_by(reports)
            )
        if (bad := sum(report.bad_records for report in reports)) and not skip_bad:
            raise CommandError(
                f"{bad:,} bad record(s) were left out and the rest were kept, but nothing was settled. "
                "Mend them and import again, or add --skip-bad to settle without them."
                + warning_of_passing_by(reports)
            )
        if self._name_stale_feeds(names, reports) and complete:
            raise CommandError(
                "With a stale feed the day is not complete, so nothing was settled. Fetch that feed again, "
                "and import it with the day's others." + warning_of_passing_by(reports)
            )
        for line in settle_import(reports, feed_is_complete=complete):
            self.stdout.write(line)

    def _name_stale_feeds(self, names: list[str], reports: list[FileReport]) -> bool:
        stale = {
            name: why
            for name, report in zip(names, reports, strict=True)
            if (why := report.why_distrusted(reports))
        }
        for name, why in stale.items():
            self.stderr.write(f"{name}: {why}")
        return bool(stale)

    def _import(self, names: list[str]) -> list[FileReport]:
        paths = [Path(name) for name in names if name != "-"]
        for path in paths:
            if path.is_dir() or not path.exists():
                problem = "is a folder: name the files in it" if path.is_dir() else "does not exist"
                raise CommandError(f"{path} {problem}. Nothing was imported.")
        size = None if "-" in names else sum(path.stat().st_size for path in paths)
        self._bad_records = 0
        with (
            tqdm(total=size, unit="B", unit_scale=True, desc="Importing", leave=False, disable=None) as bar,
            storing_one_behind() as storer,
        ):
            return [self._import_one(name, bar, storer) for name in names]

    def _import_one(self, name: str, bar: "tqdm[Any]", storer: Storer) -> FileReport:
        def name_bad_record(bad: BadRecord) -> None:
            self._bad_records += 1
            if self._bad_records <= BAD_RECORDS_SHOWN:
                with bar.external_write_mode():
                    self.stderr.write(f"{name}, {bad.place}: {bad.reason}")

        try:
            with _opened(name, bar) as stream:
                report = import_file(stream=stream, on_bad_record=name_bad_record, storer=storer)
        except OSError as error:
            report = FileReport(failure=error.strerror or str(error))
        with bar.external_write_mode():
            if report.failure:
                self.stderr.write(f"{name}: {report.failure}")
            else:
                self.stdout.write(f"{name}: {_describe(report)}")
        return report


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
