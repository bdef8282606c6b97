"""Settling the days that an import completes, and saying why others do not. See docs/importing.md."""

from datetime import date

from market.books.ledger import has_play_begun
from market.models import Settlement
from market.opening import settle_and_open
from market.settlements.settling import latest_settlement
from papers.edition import is_live
from papers.formats import Format
from papers.imports.files import FileReport
from papers.listing_states import complete_listings
from papers.models import Paper
from peerrev.operations.wording import span_of_listings, what_settled


def settle_import(reports: list[FileReport], *, feed_is_complete: bool) -> list[str]:
    """Returns what to tell whoever imported the files."""
    if is_live():
        return ["Nothing settled: this site follows arXiv, so imports only add papers to read."]
    lines = []
    days = {day for report in reports for day in report.whole_days(feed_is_complete=feed_is_complete)}
    if any(report.is_cut_short for report in reports):
        days -= {day for report in reports if report.is_cut_short for day in report.days}
        lines.append("arXiv cuts feeds at 2,000 items, so a day with such a feed does not settle.")
    last_final = _last_final_day()
    completed = complete_listings(days=days)
    lines.append(what_settled(settle_and_open()))
    if last_final and (passed := _unsettled_days(after=last_final)):
        lines.append(
            "Trading has begun, so these days, which have papers but had not settled, are passed by "
            f"and will never move prices or pay: {', '.join(map(str, passed))}."
        )
    if older := sorted(set(completed) - set(Settlement.objects.values_list("day", flat=True))):
        lines.append(f"Trading has begun, so {span_of_listings(older)} came too late to move prices or pay.")
    formats = {report.format for report in reports if report.days}
    if Format.FEED in formats and not feed_is_complete:
        lines.append(
            "A feed adds papers to read and does not settle, as one category is not a day of arXiv. "
            "If these feeds cover the whole day, add --complete."
        )
    if formats - {Format.FEED, Format.LISTING}:
        lines.append("Papers whose listing day is estimated are there to read, and never settle.")
    return lines


def warning_of_passing_by(reports: list[FileReport]) -> str:
    """To follow the message of an import that failed. Empty if no day is at risk."""
    last_final = _last_final_day()
    if last_final is None or is_live():
        return ""
    days = {day for report in reports for day in report.days}
    at_risk = sorted(day for day in days if day > last_final)
    if days and not at_risk:
        return ""
    what = span_of_listings(at_risk) if at_risk else "any listing in these files"
    return f" Trading has begun, so importing a later day first would pass by {what} for good."


def _last_final_day() -> date | None:
    """Once trading has begun, no day up to this one can settle any more."""
    latest = latest_settlement()
    return latest.day if latest and has_play_begun() else None


def _unsettled_days(*, after: date) -> list[date]:
    """Those with new papers, between a day and the latest settlement."""
    settled = Settlement.objects.filter(day__gt=after).values_list("day", flat=True)
    papers = Paper.objects.countable().filter(day__gt=after, day__lt=max(settled, default=after))
    days = papers.exclude(day__in=settled).order_by("day").values_list("day", flat=True).distinct()
    return [day for day in days if day]
