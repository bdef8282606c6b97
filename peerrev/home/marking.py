"""The buttons that mark papers read, and where each leads."""

from dataclasses import replace
from datetime import UTC, date, datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.users import signed_in
from papers.reading import marks
from papers.reading.models import ReadMark
from peerrev.home.addresses import Address
from peerrev.home.pins import Pins
from peerrev.home.shown import OldPage, Papers, Shown, unpack_shown
from peerrev.home.stream import Spot, Stream


@login_required
def mark_read(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """Each button of the page's one form names some papers, a day to read again, or a marking to undo."""
    try:
        here = Address.of(request, day)
        if request.method != "POST":  # back from signing in
            messages.info(request, "You had been signed out, so nothing was marked.")
            return redirect(str(here))
        if "undo" in request.POST:
            return redirect(str(_undo(request, here)))
        if "unread" in request.POST:
            _mark_unread(request)
            return redirect(str(here.top))
        return redirect(str(_mark(request, here)))
    except OldPage as refusal:
        messages.info(request, str(refusal))
        return redirect(str(here.top))
    except (ValueError, OverflowError) as error:
        raise BadRequest from error


def _undo(request: HttpRequest, here: Address) -> Address:
    """Leads back to the papers that are unread again."""
    user, made_at = signed_in(request), datetime.fromisoformat(request.POST["undo"])
    if made_at.tzinfo is None:
        raise ValueError("A marking's time has a zone")
    made_at = made_at.astimezone(UTC)  # PostgreSQL takes fewer offsets than Python
    days = list(ReadMark.objects.filter(user=user, made_at=made_at).values_list("day", flat=True))
    marks.undo_marking(user=user, made_at=made_at)
    if here.day and days and here.day not in days:
        return here.on(days[0])
    return here if here.start and not here.start.is_read else here.top


def _mark_unread(request: HttpRequest) -> None:
    user, day = signed_in(request), date.fromisoformat(request.POST["unread"])
    shown = unpack_shown(request.POST["shown"], user, None) if "shown" in request.POST else None
    marks.mark_unread(user=user, day=day, made_by=shown.last_marked_at if shown else None)


def _mark(request: HttpRequest, here: Address) -> Address:
    shown = unpack_shown(request.POST.get("shown", ""), signed_in(request), here.day)
    if "down_to" in request.POST:
        papers, onward = shown.down_to(request.POST["down_to"]), here
    else:
        first, last, count = request.POST.get("stretch", "").split()
        start = Spot.parse(first)
        papers = shown.stretch(start, Spot.parse(last), int(count))
        onward = here.at(start, Pins())
    reader = shown.stream.reader
    # Less what is read already, so that a second press leaves nothing more to undo.
    unread = {day: [key for key in keys if key not in reader.read(day)] for day, keys in papers.items()}
    marks.mark_read(user=reader.user, papers=unread, picks=shown.stream.picks_by_day)
    return _next_to_read(shown, papers, onward)


def _next_to_read(shown: Shown, marked: Papers, onward: Address) -> Address:
    """On from the marking, leaving behind what the reader has skipped; failing that, the top."""
    stream, start = shown.stream, onward.start
    if start:
        onward = replace(onward, pins=replace(stream.pins_of([start.day]), passed=onward.pins.passed))
    stream = replace(stream, pins=replace(stream.pins, passed=onward.pins.passed))
    left = ahead = 0
    for run in stream.runs(is_read=False):
        gone = set(marked.get(run.sorted_day.day, ()))
        left += sum(place.key not in gone for place in run.places)
        ahead += sum(place.key not in gone for place in stream.onward(run, start))
    if 0 < ahead < left:
        return onward
    if stream.day and not left:  # someone catching up a day at a time goes on to the next
        days = (run.sorted_day.day for run in Stream(stream.reader).runs(is_read=False))
        return onward.on(min((day for day in days if day > stream.day), default=None))
    return onward.top
