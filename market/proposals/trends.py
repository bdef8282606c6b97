"""The stored trends: working them out when the listings change, and reading them."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.core.cache import cache
from django.db import transaction

from market.matching import normal_form, prose_of
from market.models import Form
from market.proposals import availability
from market.proposals.candidates import fault_in
from market.proposals.models import Claim, Trend, TrendReport
from market.proposals.rising import Text, find_rises
from papers.edition import Topic, expire_pages
from papers.models import Listing, Paper

METHOD = 1  # raise it when the method changes, so that the stored trends are worked out again
RECENT_LISTINGS = 10
EARLIER_LISTINGS = 30
FEWEST_LISTINGS = 6
MAX_PAPERS = 3000  # read from one listing, which bounds the memory
MAX_AUTHORS = 20  # enough to know a group by
MAX_TRENDS = 20
_RUNNING = "refreshing-trends"


@dataclass(frozen=True)
class Row:
    trend: Trend
    example: Paper | None
    is_proposed: bool


def refresh() -> bool:
    """Work the trends out, unless they are current or being worked out. Says whether it did."""
    complete = Listing.objects.filter(state=Listing.State.COMPLETE).order_by("-day")
    listings = list(complete.values_list("day", "revision")[: RECENT_LISTINGS + EARLIER_LISTINGS])
    source = hashlib.sha256(repr((METHOD, listings)).encode()).hexdigest()
    if TrendReport.objects.filter(source=source).exists() or not cache.add(_RUNNING, True, timeout=600):
        return False
    try:
        _store(source, *_work_out([day for day, _ in listings]))
    finally:
        cache.delete(_RUNNING)
    return True


def current_report() -> TrendReport | None:
    return TrendReport.objects.filter(recent_listings__gt=0).first()


def rows_of(report: TrendReport) -> list[Row]:
    """Without words that have since been listed or turned down."""
    trends = list(
        report.trends.exclude(form__in=Form.objects.values("text"))
        .exclude(form__in=availability.recent_rejections().values("form"))
        .order_by("rank")
    )
    proposed = set(Claim.objects.filter(text__in=[t.form for t in trends]).values_list("text", flat=True))
    papers = Paper.objects.visible().only("arxiv_id", "title_html", "categories")
    examples = papers.in_bulk([key for trend in trends for key in trend.example_ids])
    return [
        Row(trend, next(filter(None, map(examples.get, trend.example_ids)), None), trend.form in proposed)
        for trend in trends
    ]


def _work_out(days: list[date]) -> tuple[TrendReport, list[Trend]]:
    if len(days) < FEWEST_LISTINGS:
        return TrendReport(), []
    split = min(RECENT_LISTINGS, len(days) // 2)
    recent = list(_texts(days[:split]))
    report = TrendReport(
        first_day=days[split - 1],
        last_day=days[0],
        recent_listings=split,
        earlier_listings=len(days) - split,
        recent_papers=len(recent),
    )

    def earlier() -> Iterator[Text]:
        for text in _texts(days[split:]):
            report.earlier_papers += 1
            yield text

    rises = find_rises(recent, earlier(), known=list(Form.objects.values_list("text", flat=True)))
    return report, [
        Trend(
            rank=rank,
            name=rise.name,
            form=normal_form(rise.name),
            other_forms=rise.other_forms,
            used_now=len(rise.papers),
            used_before=rise.used_before,
            chance=rise.chance,
            is_clear=rise.is_clear,
            example_ids=[text.id for text in rise.papers[:3]],
        )
        for rank, rise in enumerate([rise for rise in rises if not fault_in(rise.name)][:MAX_TRENDS], 1)
    ]


def _texts(days: list[date]) -> Iterator[Text]:
    for day in days:
        papers = Paper.objects.countable().visible().filter(day=day).order_by("id")
        rows = papers.values_list("id", "categories", "authors", "title_html", "abstract_html")[:MAX_PAPERS]
        for key, categories, authors, title, abstract in rows:
            yield Text(
                key, day, categories[0], frozenset(authors[:MAX_AUTHORS]), prose_of(title), prose_of(abstract)
            )


@transaction.atomic
def _store(source: str, report: TrendReport, trends: list[Trend]) -> None:
    # Locking the one row makes two workers take turns, so that their trends are not mixed.
    TrendReport.objects.select_for_update().get_or_create(pk=1)
    report.pk, report.source = 1, source
    report.save()
    report.trends.all().delete()
    for trend in trends:
        trend.report = report
    Trend.objects.bulk_create(trends)
    expire_pages(Topic.MARKET)
