"""The Calls page, its part of the margin, and the ranking of callers."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from market.calls import records
from market.calls.offers import offers_for
from market.calls.progress import open_calls_of, progress_of
from market.calls.results import results_since_visit
from market.models import Call, Player

CALLS_A_PAGE = 20
CALLERS_A_PAGE = 50
RESULTS_IN_THE_MARGIN = 3
IN_THE_MARGIN_FOR = timedelta(days=7)  # for a reader who never opens her portfolio


@require_safe
def calls(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    context: dict[str, Any] = {"offers": offers_for(user)}
    if user:
        own = Call.objects.filter(player=user.pk).select_related("phrase")
        ended = own.exclude(state__in=[Call.State.OPEN, Call.State.WITHDRAWN]).order_by("-ended_in", "-id")
        page = Paginator(ended, CALLS_A_PAGE).get_page(request.GET.get("page"))
        context |= {
            "open": open_calls_of(user),
            "page": page,
            "ended": progress_of(page),
            "record": records.record_of(user),
        }
    return render(request, "calls/calls.html", context)


@require_safe
def margin(request: HttpRequest) -> HttpResponse:
    """Asked for once it is in view, so that Your papers need not wait."""
    if not isinstance(request.user, User):  # the session has ended, and the plain link stays
        return HttpResponse(status=204)
    since = timezone.now() - IN_THE_MARGIN_FOR
    results = [
        each
        for each in results_since_visit(request.user)[:RESULTS_IN_THE_MARGIN]
        if each.call.ended_in and each.call.ended_in.created_at > since
    ]
    context = {"offers": offers_for(request.user), "results": results, "open": open_calls_of(request.user)}
    return render(request, "calls/_margin_offers.html", context)


@require_safe
def callers(request: HttpRequest) -> HttpResponse:
    places = records.ranking()
    page = Paginator(places, CALLERS_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "page": page,
        "callers": records.callers_at(list(page)),
        "fewest": records.fewest_to_rank(),
    }
    if isinstance(request.user, User):
        context |= {
            "record": records.record_of(request.user),
            "player": Player.objects.filter(pk=request.user.pk).first(),
        }
        if (position := records.position_of(request.user, places)) is not None:
            context |= {"own": places[position], "own_page": position // CALLERS_A_PAGE + 1}
    return render(request, "calls/callers.html", context)
