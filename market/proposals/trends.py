"""The stored trends: working them out when the listings change, and reading them."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef

from market.matching import normal_form, prose_of
from market.models import Form
from market.proposals import availability
from market.proposals.candidates import fault_in
from market.proposals.models import BaseTrend, Claim, FieldTrend, FieldTrendReport, Trend, TrendReport
from market.proposals.rising import Text, find_rises
from papers import taxonomy
from papers.edition import Topic, expire_pages
from papers.models import Entry, Listing, Paper, PaperQuerySet
from papers.phrases.subjects import field_of
from papers.records import Kind
from papers.scopes import UnknownSubject

METHOD = 2  # raise it when the method changes, so that the stored trends are worked out again
RECENT_LISTINGS = 10
EARLIER_LISTINGS = 30
FEWEST_LISTINGS = 6
MAX_PAPERS = 3000  # read from one listing, which bounds the memory
MAX_AUTHORS = 20  # enough to know a group by
MAX_TRENDS = 20
_RUNNING = "refreshing-trends"

Report = TrendReport | FieldTrendReport
Findings = tuple[Report, list[BaseTrend]]


@dataclass(frozen=True)
class Row:
    trend: BaseTrend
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
        _store(source, _work_out([day for day, _ in listings]))
    finally:
        cache.delete(_RUNNING)
    return True


def current_report() -> TrendReport | None:
    return TrendReport.objects.filter(recent_listings__gt=0).first()


def report_for(field: str) -> Report | None:
    """For a code from `read_field`."""
    return FieldTrendReport.objects.filter(field=field).first() if field else current_report()


def read_field(text: str) -> str:
    """A field's code, typed with or without its `grp_`. Empty stands for all of arXiv."""
    typed = text.strip().lower().removeprefix("grp_")
    if typed and f"grp_{typed}" not in taxonomy.FIELDS:
        raise UnknownSubject(f"“{text[:40]}” is not a field. The fields are {', '.join(taxonomy.FIELDS)}.")
    return typed and f"grp_{typed}"


def rows_of(report: Report) -> list[Row]:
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


def _work_out(days: list[date]) -> list[Findings]:
    """All of arXiv comes first."""
    whole = TrendReport(pk=1)
    if len(days) < FEWEST_LISTINGS:
        return [(whole, [])]
    found = [_compare(whole, Trend, days, Paper.objects.all())]
    for field in taxonomy.FIELDS:
        codes = [code for code in taxonomy.CATEGORIES if field_of(code) == field]
        entries = Entry.objects.filter(paper=OuterRef("id"), kind=Kind.NEW, category__in=codes)
        own = Paper.objects.filter(Exists(entries.filter(day=OuterRef("day"))))
        found.append(_compare(FieldTrendReport(field=field), FieldTrend, days, own, whole.recent_papers))
    return found


def _compare(
    report: Report, model: type[Trend | FieldTrend], days: list[date], papers: PaperQuerySet, part_of: int = 0
) -> Findings:
    """Fills the report in."""
    split = min(RECENT_LISTINGS, len(days) // 2)
    recent = list(_texts(days[:split], papers))
    report.first_day, report.last_day = days[split - 1], days[0]
    report.recent_listings, report.earlier_listings = split, len(days) - split
    report.recent_papers = len(recent)

    def earlier() -> Iterator[Text]:
        for text in _texts(days[split:], papers):
            report.earlier_papers += 1
            yield text

    known = list(Form.objects.values_list("text", flat=True))
    rises = find_rises(recent, earlier(), known=known, part_of=part_of) if recent else []
    return report, [
        model(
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


def _texts(days: list[date], among: PaperQuerySet) -> Iterator[Text]:
    for day in days:
        papers = among.countable().visible().filter(day=day).order_by("id")
        rows = papers.values_list("id", "categories", "authors", "title_html", "abstract_html")[:MAX_PAPERS]
        for key, categories, authors, title, abstract in rows:
            yield Text(
                key, day, categories[0], frozenset(authors[:MAX_AUTHORS]), prose_of(title), prose_of(abstract)
            )


@transaction.atomic
def _store(source: str, found: list[Findings]) -> None:
    # Locking the one row makes two workers take turns, so that their trends are not mixed.
    TrendReport.objects.select_for_update().get_or_create(pk=1)
    Trend.objects.all().delete()
    FieldTrendReport.objects.all().delete()
    for report, trends in found:
        report.save()
        for trend in trends:
            trend.report = report
            trend.save()
    TrendReport.objects.update(source=source)
    expire_pages(Topic.MARKET)
