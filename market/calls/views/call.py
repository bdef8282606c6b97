"""One call's page, which anyone with its address may see, and withdrawing the call."""

from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import rate_limits
from accounts.users import signed_in
from market.amounts import show_credits
from market.calls.calling import find_call, withdraw_call
from market.calls.charts import chart_context, chart_with_line, history_of, question_about
from market.calls.progress import Progress, counted_keys, progress_of
from market.calls.records import record_of
from market.calls.refusals import UnknownCall
from market.calls.sharing import address_of, find_shared
from market.calls.wording import outlook, standing
from market.hours import why_closed
from market.models import Call
from market.settlements.settling import latest_settlement
from papers.caching import remember
from papers.edition import Topic
from papers.models import Paper
from papers.phrases import asking, pictures
from papers.phrases.questions import Question
from papers.search.phrases import read_phrase
from peerrev.core.redirects import post_only
from peerrev.core.refusals import Refusal

MOST_TITLES = 12  # for one listing; a link leads to the rest


class Step(NamedTuple):
    """One listing of a call."""

    so_far: Progress
    papers: list[Paper]  # some of those that counted
    more: int
    address: str  # of them all


@require_safe
def call_page(request: HttpRequest, call_id: int, seal: str) -> HttpResponse:
    call = _call_or_404(request, call_id, seal)
    question, [progress] = _question(call), progress_of([call])
    asking.charge_for(question.phrases, request)
    is_own = call.player_id == request.user.pk
    may_withdraw = is_own and call.is_open and not progress.points
    last_day = _last_day(progress)
    # The day makes it a new address, or chat programs would go on showing the picture that they have.
    picture = f"{address_of(call, 'call-preview')}?on={last_day}"
    context = {
        "call": call,
        "progress": progress,
        "steps": _steps(progress, question),
        "on_the_line": call.per_thousand * progress.of / 1000,
        "outlook": outlook(progress, history_of(question, through=last_day)),
        "is_own": is_own,
        "is_shown_to_others": Call.objects.showable().filter(pk=call.pk).exists(),
        "record": record_of(call.player.user) if call.player.is_public else None,
        "may_withdraw": may_withdraw,
        "closure": why_closed(latest_settlement()) if may_withdraw else None,
        "headline": _headline(call),
        "description": standing(progress),
        "address": settings.PUBLIC_URL + address_of(call),
        "picture": settings.PUBLIC_URL + picture,
    }
    chart = chart_context(question, call.per_thousand, through=last_day, called=call.made_after.day)
    return render(request, "calls/call.html", context | chart)


@require_safe
def picture(request: HttpRequest, call_id: int, seal: str) -> HttpResponse:
    """It names nobody, since others keep it for longer than a player may stay public."""
    call = _call_or_404(request, call_id, seal)

    def draw() -> bytes:
        rate_limits.charge(asking.PICTURES, request)
        [progress] = progress_of([call])
        chart = chart_with_line(_question(call), call.per_thousand, through=_last_day(progress))
        whose = "invented" if settings.SAMPLE else "new"
        note = f"A play-money call · Uses per 1,000 {whose} {call.phrase.archive} papers"
        return pictures.picture_of(chart, title=_headline(call), subtitle=standing(progress), note=note)

    key, topics = ("call preview", call.pk, call.state), [Topic.PAPERS, Topic.MARKET]
    return pictures.picture_response(remember(key, draw, weight=pictures.WEIGHT, depends_on=topics))


@login_required
@post_only("calls")
def withdraw(request: HttpRequest, call_id: int) -> HttpResponse:
    user = signed_in(request)
    try:
        call = withdraw_call(user=user, call_id=call_id)
    except UnknownCall as error:
        raise Http404(str(error)) from error
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(address_of(find_call(user=user, call_id=call_id)))
    messages.success(
        request, f"Your call on “{call.text}” is withdrawn, and its {show_credits(call.stake)} returned."
    )
    return redirect("calls")


def _call_or_404(request: HttpRequest, call_id: int, seal: str) -> Call:
    if call := find_shared(call_id, seal, viewer_id=request.user.pk):
        return call
    raise Http404("There is no such call. Check that you have its whole address.")


def _question(call: Call) -> Question:
    return question_about(read_phrase(call.text), call.phrase.archive)


def _last_day(progress: Progress) -> date:
    return progress.points[-1].day if progress.points else progress.call.made_after.day


def _headline(call: Call) -> str:
    return f"“{call.text}”: {call.side} {call.per_thousand}"


def _steps(progress: Progress, question: Question) -> list[Step]:
    keys = counted_keys(progress.call)
    hidden = set(Paper.objects.hidden().filter(day__in=list(keys)).values_list("id", flat=True))
    shown = {day: [key for key in reversed(some) if key not in hidden] for day, some in keys.items()}
    first = [key for some in shown.values() for key in some[:MOST_TITLES]]
    papers = Paper.objects.visible().only("arxiv_id", "title_html").in_bulk(first)
    return [
        Step(
            Progress(progress.call, progress.points[:number]),
            [papers[key] for key in shown[day][:MOST_TITLES] if key in papers],
            len(shown[day][MOST_TITLES:]),
            question.address("phrase-papers", since=day, until=day),
        )
        for number, (day, _, _) in enumerate(progress.points, 1)
    ]
