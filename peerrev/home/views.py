from datetime import date, timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from papers.listings import InvalidCursor, neighbouring_days
from papers.picks.waiting import waiting_of
from papers.reading.picker import picker_fields
from papers.reading.unread import Reader
from papers.scopes import Scope
from papers.views.days import asked_day
from peerrev.home.addresses import Address, day_address
from peerrev.home.front import front_page
from peerrev.home.page import MorningPage, morning_page
from peerrev.home.shown import pack_shown
from peerrev.home.stream import Stream

UNDO_OFFERED_FOR = timedelta(minutes=5)  # above the papers; the line where the reader stopped always has it


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return your_papers(request) if request.user.is_authenticated else front_page(request)


@require_safe
@login_required
def your_papers(request: HttpRequest, day: date | None = None) -> HttpResponse:
    try:
        here = Address.of(request, day)
    except InvalidCursor as error:
        raise Http404(str(error)) from error
    reader = Reader.of(request)
    stream = _stream(reader, here)
    if not reader.watches and not stream.picks.has_taste:
        return render(
            request, "home/welcome.html", {"fields": picker_fields(), "waiting": waiting_of(reader.user)}
        )
    other_day, day_refusal = asked_day(request)
    if other_day:
        return redirect(str(here.on(other_day)))
    page = morning_page(stream, here.start)
    same_page = here.at(here.start, page.pins)
    query = same_page.query
    context = {
        "page": page,
        "stream": stream,
        "reader": reader,
        "day": day,
        "here": here,
        "start": here.start,
        "only_watch": None if stream.watch is None else reader.watches[stream.watch],
        "carried": here.top.query,
        "next_page": page.next and here.at(page.next, page.next_pins),
        "save_next": request.path + query,
        "mark_url": reverse("mark-read", kwargs={"day": day} if day else {}) + query,
        "shown": pack_shown(stream, page),
        "just_marked": _just_marked(reader, page, day),
        "day_refusal": day_refusal,
        **_day_links(stream, page, here),
    }
    response = render(request, "home/your_papers.html", context, status=400 if day_refusal else 200)
    response["Cache-Control"] = "private"
    return response


def _stream(reader: Reader, here: Address) -> Stream:
    ids = [str(watch.id) for watch in reader.watches]
    return Stream(
        reader,
        here.day,
        watch=ids.index(here.watch) if here.watch in ids else None,
        held_only=here.show == "held",
        muted_only=here.show == "muted",
        picks_only=here.show == "picks",
        best_first=reader.filters.best_first,
        pins=here.pins,
    )


def _just_marked(reader: Reader, page: MorningPage, day: date | None) -> int:
    """How many papers a marking of a moment ago covered, unless the line is in their place to say so."""
    made_at = reader.last_marked_at
    opens_with_line = not day and page.sections and page.sections[0].is_below_line
    if not made_at or opens_with_line or timezone.now() - made_at > UNDO_OFFERED_FOR:
        return 0
    return sum(len(mark.papers) for mark in reader.marks if mark.made_at == made_at)


def _day_links(stream: Stream, page: MorningPage, here: Address) -> dict[str, Any]:
    reader = stream.reader
    shown_day = here.day or (page.sections[0].day if page.sections else None)
    earlier, later = _neighbours(stream, shown_day) if shown_day else (None, None)
    span = None if here.day or page.next else reader.span
    query = here.top.query
    return {
        "shown_day": shown_day,
        "earlier": earlier and (earlier, day_address(earlier) + query),
        "later": later and (later, day_address(later) + query),
        "before_recent": span and reader.watches and _neighbours(stream, span[0])[0],
    }


def _neighbours(stream: Stream, day: date) -> tuple[date | None, date | None]:
    """The nearest days with papers for the reader. Beyond the recent ones, a search may find none there."""
    reader = stream.reader
    if stream.has_picks and stream.picks.has_taste:  # any listing may have picks
        return neighbouring_days(Scope(), day)
    subjects = tuple(watch.subject for watch in reader.watches if watch.subject)
    scope = Scope(subjects if len(subjects) == len(reader.watches) else ())
    if not reader.is_recent(day):
        return neighbouring_days(scope, day)
    assert reader.span
    days = [each.day for each in reader.recent_days]
    earlier = max((each for each in days if each < day), default=None)
    later = min((each for each in days if each > day), default=None)
    return earlier or neighbouring_days(scope, reader.span[0])[0], later
