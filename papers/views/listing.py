from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import rate_limits
from papers.caching import PAGE_WEIGHT, cache_for_visitors, remember
from papers.display.cards import CARD_COLUMNS
from papers.edition import Topic
from papers.listings import (
    NEW_AND_CROSS_LISTED,
    Card,
    Cursor,
    DaySummary,
    InvalidCursor,
    day_summaries,
    listing_page,
    neighbouring_days,
)
from papers.models import Listing
from papers.records import Kind
from papers.scopes import Scope, UnknownSubject, parse_scope
from papers.views.days import asked_day, query_without_place


@dataclass(frozen=True)
class DaySection:
    summary: DaySummary
    cards: list[Card]
    url: str
    is_continued: bool  # it began on the page before


@require_safe
@partial(cache_for_visitors, depends_on=[Topic.PAPERS, Topic.WORDS, Topic.MARKET, Topic.FETCHING])
def listing(request: HttpRequest, codes: str = "", day: date | None = None) -> HttpResponse:
    try:
        scope = parse_scope(codes)
        after = Cursor.parse(request.GET["after"]) if request.GET.get("after") else None
    except (UnknownSubject, InvalidCursor) as error:
        raise Http404(str(error)) from error
    if scope.code != codes:
        query = request.GET.urlencode()
        return redirect(scope.url(day) + (f"?{query}" if query else ""))
    other_day, day_refusal = asked_day(request)
    if other_day:
        return redirect(scope.url(other_day) + query_without_place(request))
    replacements = request.GET.get("show") == "replacements"

    def read() -> tuple[list[DaySection], Cursor | None]:
        rate_limits.charge(rate_limits.UNCACHED_PAGES, request)
        return _sections(scope, day, after, replacements)

    key = ("listing", scope.code, day, after, replacements)
    sections, next_cursor = remember(key, read, weight=PAGE_WEIGHT, depends_on=[Topic.PAPERS])
    shown_day = day or (sections[0].summary.day if sections else None)
    earlier, later = neighbouring_days(scope, shown_day) if shown_day else (None, None)
    carried = query_without_place(request)
    context = {
        "shown_day": shown_day,
        "earlier": earlier and (earlier, scope.url(earlier) + carried),
        "later": later and (later, scope.url(later) + carried),
        "day_refusal": day_refusal,
        "scope": scope,
        "day": day,
        "after": after,
        "replacements": replacements,
        "sections": sections,
        "next_cursor": next_cursor,
        "site_is_empty": not sections and not Listing.objects.exists(),
    }
    return render(request, "papers/listing.html", context, status=400 if day_refusal else 200)


def _sections(
    scope: Scope, day: date | None, after: Cursor | None, replacements: bool
) -> tuple[list[DaySection], Cursor | None]:
    kinds = [Kind.REPLACEMENT] if replacements else NEW_AND_CROSS_LISTED
    page = listing_page(scope, day=day, after=after, kinds=kinds, columns=CARD_COLUMNS)
    cards = {key: list(group) for key, group in groupby(page.cards, lambda card: card.day) if key}
    if day and not cards:
        cards = {day: []}  # its heading still says what the day held
    summaries = day_summaries(scope, cards)
    sections = [
        DaySection(summaries[key], cards[key], scope.url(key), after is not None and after.day == key)
        for key in cards
    ]
    return sections, page.next
