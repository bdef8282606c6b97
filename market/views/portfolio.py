from datetime import date

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.restrictions import why_barred_from_trading
from accounts.users import signed_in
from market.calls.results import results_since_visit
from market.players import paid_papers, statement
from market.players.earnings import Gain, gain_of, gains_by_word, royalties_of, total_of
from market.players.portfolios import portfolio_of
from market.players.rankings import standings_of
from market.players.visits import news_for, record_visit
from market.views.choices import chosen
from market.views.worth_chart import worth_chart
from papers.reading.unread import Reader
from peerrev.core.spreadsheets import csv_download

LISTINGS_SHOWN = 5
LISTINGS_A_PAGE = 20
ROWS_A_PAGE = 50


@login_required
@require_safe
def portfolio(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    record_visit(user=user)
    held = portfolio_of(user)
    gains = gains_by_word(user, held, royalties_of(user))
    rows = [(position, gains.pop(position.word.id, Gain())) for position in held.positions]
    fields = (watch.subject.field for watch in Reader.of(request).watches if watch.subject)
    history = worth_chart(request, user, now=held.worth, usual_field=next(fields, ""))
    context = {
        "portfolio": held,
        "barred": why_barred_from_trading(user),
        "gain": gain_of(user, held) if history["chart"] else None,
        "news": news_for(user),
        "results": results_since_visit(user),
        "standings": standings_of(user),
        "rows": rows,
        "no_longer_held": total_of(gains.values()) if gains else None,
        "paydays": paid_papers.paydays(user, list(paid_papers.royalty_transfers(user)[:LISTINGS_SHOWN])),
    }
    return render(request, "market/portfolio.html", context | history)


@login_required
@require_safe
def margin(request: HttpRequest) -> HttpResponse:
    return render(request, "market/_margin.html")


@login_required
@require_safe
def royalties(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    page = Paginator(paid_papers.royalty_transfers(user), LISTINGS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "paydays": paid_papers.paydays(user, list(page))}
    return render(request, "market/royalties.html", context)


@login_required
@require_safe
def payday(request: HttpRequest, day: date) -> HttpResponse:
    user = signed_in(request)
    paid = paid_papers.payday_on(user, day)
    if paid is None:
        raise Http404("No listing paid you royalties on that day.")
    by_word = {royalty.word.slug: [royalty] for royalty in paid.royalties}
    word = chosen(request, "word", by_word, "") if request.GET.get("word") else ""
    shown, hidden = paid_papers.payments_on(day, by_word.get(word, paid.royalties))
    page = Paginator(shown, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "payday": paid,
        "only": by_word[word][0].word if word else None,
        "page": page,
        "papers": paid_papers.with_papers(list(page)),
        "hidden": len(hidden),
        "hidden_amount": sum(payment.amount for payment in hidden),
    }
    return render(request, "market/payday.html", context)


@login_required
@require_safe
def statement_page(request: HttpRequest) -> HttpResponse:
    transfers = statement.transfers_of(signed_in(request))
    page = Paginator(transfers, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "market/statement.html", {"page": page, "lines": statement.lines_of(list(page))})


@login_required
@require_safe
def statement_csv(request: HttpRequest) -> HttpResponse:
    rows = statement.csv_rows(signed_in(request))
    return csv_download("peer-revenue-statement.csv", statement.CSV_HEADER, rows)
