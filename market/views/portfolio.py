from collections import Counter
from itertools import groupby

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.users import signed_in
from market.earnings import gain_of, royalties_of
from market.portfolios import portfolio_of

LISTINGS_SHOWN = 10


@login_required
@require_safe
def portfolio(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    held = portfolio_of(user)
    royalties = royalties_of(user)
    earned: Counter[int] = Counter()
    for royalty in royalties:
        earned[royalty.word.id] += royalty.amount
    days = [(day, list(group)) for day, group in groupby(royalties, lambda royalty: royalty.day)]
    context = {
        "portfolio": held,
        "gain": gain_of(user, held),
        "rows": [(position, earned[position.word.id]) for position in held.positions],
        "days": [(day, sum(r.amount for r in paid), paid) for day, paid in days[:LISTINGS_SHOWN]],
    }
    return render(request, "market/portfolio.html", context)


@login_required
@require_safe
def margin(request: HttpRequest) -> HttpResponse:
    return render(request, "market/_margin.html")
