from datetime import date

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.users import signed_in
from papers.listings import InvalidCursor, neighbouring_days
from papers.reading import marks
from papers.reading.picker import picker_fields
from papers.reading.unread import Reader
from papers.scopes import Scope
from papers.views.days import asked_day, query_without_place
from peerrev.home.front import front_page
from peerrev.home.page import morning_page
from peerrev.home.stream import Spot, Stream


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return your_papers(request) if request.user.is_authenticated else front_page(request)


@require_safe
@login_required
def your_papers(request: HttpRequest, day: date | None = None) -> HttpResponse:
    reader = Reader.of(request)
    if not reader.watches:
        return render(request, "home/welcome.html", {"fields": picker_fields()})
    carried = query_without_place(request)
    other_day, day_refusal = asked_day(request)
    if other_day:
        return redirect(_url(other_day) + carried)
    try:
        start = Spot.parse(request.GET["from"]) if request.GET.get("from") else None
    except InvalidCursor as error:
        raise Http404(str(error)) from error
    stream = _stream(request, day)
    page = morning_page(stream, start)
    shown_day = day or (page.sections[0].run.sorted_day.day if page.sections else None)
    earlier, later = _neighbours(reader, shown_day) if shown_day else (None, None)
    context = {
        "page": page,
        "stream": stream,
        "reader": reader,
        "day": day,
        "start": start,
        "only_watch": None if stream.watch is None else reader.watches[stream.watch],
        "carried": carried,
        "mark_url": reverse("mark-read", kwargs={"day": day} if day else {}) + carried,
        "shown_day": shown_day,
        "earlier": earlier and (earlier, _url(earlier) + carried),
        "later": later and (later, _url(later) + carried),
        "before_recent": None
        if day or page.next or not reader.span
        else _neighbours(reader, reader.span[0])[0],
        "day_refusal": day_refusal,
    }
    return render(request, "home/your_papers.html", context, status=400 if day_refusal else 200)


@login_required
def mark_read(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """Each button of the page's one form names a stretch of papers, a day, or a marking to undo."""
    user, carried = signed_in(request), query_without_place(request)
    if request.method != "POST":  # back from signing in
        return redirect(_url(day) + carried)
    try:
        if "undo" in request.POST:
            made_at = Reader.of(request).last_marked_at
            if made_at and made_at.isoformat() == request.POST["undo"]:  # a double click undoes only one
                marks.undo_marking(user=user, made_at=made_at)
        elif "unread" in request.POST:
            marks.mark_unread(user=user, day=date.fromisoformat(request.POST["unread"]))
        else:
            first, last = map(Spot.parse, request.POST.get("stretch", "").split())
            return redirect(_mark_stretch(_stream(request, day), first, last, request, carried))
    except ValueError as error:
        raise BadRequest from error
    return redirect(_url(day) + carried)


def _mark_stretch(stream: Stream, first: Spot, last: Spot, request: HttpRequest, carried: str) -> str:
    """Returns the address of what there is to read next."""
    papers = stream.unread_between(first, last, through=int(request.POST.get("through", "")))
    marks.mark_read(user=stream.reader.user, papers=papers)
    left = [run.spot(place.key) for run in stream.runs(is_read=False) for place in run.places]
    after = next((spot for spot in left if spot.rank > last.rank), None)
    skipped_some = bool(left) and left[0].rank < first.rank
    if after and skipped_some:
        return f"{_url(stream.day)}{carried}{'&' if carried else '?'}from={after}"
    if stream.day and not (after or skipped_some):  # someone catching up a day at a time goes on to the next
        return _url(stream.reader.next_unread_day(stream.day)) + carried
    return _url(stream.day) + carried


def _stream(request: HttpRequest, day: date | None) -> Stream:
    reader = Reader.of(request)
    ids = [str(watch.id) for watch in reader.watches]
    wanted = request.GET.get("watch")
    return Stream(
        reader,
        day,
        watch=ids.index(wanted) if wanted in ids else None,
        held_only=request.GET.get("show") == "held",
        muted_only=request.GET.get("show") == "muted",
    )


def _neighbours(reader: Reader, day: date) -> tuple[date | None, date | None]:
    """The nearest days with papers for the reader. Beyond the recent ones, a search may find none there."""
    subjects = tuple(watch.subject for watch in reader.watches if watch.subject)
    scope = Scope(subjects if len(subjects) == len(reader.watches) else ())
    if not reader.is_recent(day):
        return neighbouring_days(scope, day)
    assert reader.span
    days = [each.day for each in reader.recent_days]
    earlier = max((each for each in days if each < day), default=None)
    later = min((each for each in days if each > day), default=None)
    return earlier or neighbouring_days(scope, reader.span[0])[0], later


def _url(day: date | None) -> str:
    return reverse("your-day", args=[day]) if day else reverse("home")
