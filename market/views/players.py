from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from accounts.models import User
from accounts.users import signed_in
from market.models import Player
from market.players import privacy
from market.players.comparisons import compare_in_period
from market.players.earnings import gain_of
from market.players.portfolios import portfolio_of
from market.players.rankings import Period, ranking_for, standings_of
from market.players.worths import settlement_before_first_trade
from market.views.choices import chosen
from market.views.lookup import profile_or_404
from market.views.worth_chart import worth_chart

PLAYERS_A_PAGE = 50


class PrivacyForm(forms.Form):
    public = forms.BooleanField(label="Play in public", required=False)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    ranking = ranking_for(Period(chosen(request, "period", Period.values, Period.WEEK.value)))
    page = Paginator(range(len(ranking.players)), PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    user = request.user if isinstance(request.user, User) else None
    context: dict[str, object] = {
        "ranking": ranking,
        "comparison": compare_in_period(ranking.period, user),
        "periods": Period.choices,
        "page": page,
        "standings": ranking.standings(list(page)),
    }
    if user:
        own = ranking.standing_of(user)
        context |= {
            "own": own,
            "own_page": own and own.position // PLAYERS_A_PAGE + 1,
            "player": Player.objects.filter(pk=user.pk).first(),
            "has_played": not own and settlement_before_first_trade(user),
        }
    return render(request, "market/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    player = profile_or_404(handle)
    if handle != player.user.username:
        return redirect("player", player.user.username)
    held = portfolio_of(player.user)
    context = {
        "player": player,
        "portfolio": held,
        "gain": gain_of(player.user, held),
        "standings": standings_of(player.user),
        "trades": privacy.latest_trades(player.trades.all(), limit=10),
    }
    return render(request, "market/profile.html", context | worth_chart(request, player.user, now=held.worth))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def privacy_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    posted = request.POST if request.method == "POST" else None
    form = PrivacyForm(posted, initial={"public": privacy.is_public(user)})
    if form.is_valid():
        public = form.cleaned_data["public"]
        if public and form.has_changed() and rate_limits.seconds_to_wait(rate_limits.GOING_PUBLIC, request):
            form.add_error("public", "You have changed this too often. Try again in an hour.")
        else:
            privacy.set_public(user=user, public=public)
            messages.success(request, f"You now play in {'public' if public else 'private'}.")
            return redirect("player-privacy")
    context = {"form": form, "has_profile": privacy.find_profile(user.username) is not None}
    return render(request, "market/privacy.html", context)
