"""A lab's league, and its picks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from market.models import Player
from market.players.comparisons import compare_in_period
from market.players.rankings import Period
from market.views.choices import chosen
from peerrev.labs.cards.league import PERIODS, is_in_league, league_of, set_in_league
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page, show


@lab_page
def league(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        set_in_league(member=member, is_in=request.POST.get("do") == "join")
        return redirect(request.get_full_path())
    period = Period(chosen(request, "period", [each.value for each in PERIODS], Period.WEEK.value))
    return show(
        request,
        member,
        "labs/cards/league.html",
        league=league_of(member.lab, period),
        is_in=is_in_league(member),
        periods=PERIODS,
        comparison=compare_in_period(period),
        player=Player.objects.filter(pk=member.user_id).first(),
    )


@lab_page
def picks(request: HttpRequest, member: Membership) -> HttpResponse:
    """The agenda has them too, but does not wait for them to be worked out."""
    context = {"picks": LabPicks(member.lab), "may_wait": True}
    if "HX-Request" in request.headers:
        return render(request, "labs/cards/_picks.html", context)
    return show(request, member, "labs/cards/picks.html", 200, **context)
