"""The trade ticket: in place on any page with HTMX, and on the word's own page without."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.models import User
from accounts.refusals import Refusal
from accounts.users import signed_in
from market import trading
from market.amounts import show_credits, show_shares
from market.forms import QuoteForm, TradeForm
from market.models import Side, Trade, Word
from market.refusals import KeyReused, LimitPassed, UnknownWord
from market.tickets import USUAL_SHARES, ticket_for
from market.vocabulary import find_word


def word_or_404(spelling: str) -> Word:
    try:
        return find_word(spelling)
    except UnknownWord as error:
        raise Http404(str(error)) from error


def ticket_context(request: HttpRequest, word: Word) -> dict[str, Any]:
    ticket = ticket_for(word, request.user if isinstance(request.user, User) else None)
    typed = request.POST or request.GET
    form = QuoteForm({"shares": typed.get("shares", str(USUAL_SHARES))})
    context = {
        "ticket": ticket,
        "word": word,
        "form": form,
        "change": ticket.path.change(word.price),
        # A word's page has a ticket of its own, and can open another as a sheet.
        "place": "sheet" if typed.get("place") == "sheet" and "HX-Request" in request.headers else "page",
    }
    if form.is_valid():
        shares = form.cleaned_data["shares"]
        context |= {
            "buy": ticket.offer(Side.BUY, shares),
            "sell": ticket.offer(Side.SELL, shares),
            "expected_royalty": ticket.path.expected_royalty(shares),
        }
    return context


@require_safe
def ticket(request: HttpRequest, spelling: str) -> HttpResponse:
    return render(request, "market/_ticket.html", ticket_context(request, word_or_404(spelling)))


@require_safe
def quote(request: HttpRequest, spelling: str) -> HttpResponse:
    return render(request, "market/_quote.html", ticket_context(request, word_or_404(spelling)))


@require_safe
def start(request: HttpRequest, spelling: str) -> HttpResponse:
    """Send a visitor to sign up, and afterwards back to the ticket as they left it."""
    word = word_or_404(spelling)
    state = {"shares": request.GET.get("shares", "")[:20]}
    if page := request.GET.get("page", "")[:1000]:  # allauth refuses a way back that leads off the site
        state |= {"trade": word.slug, "paper": request.GET.get("paper", "")[:30]}
        back = urlsplit(page)._replace(fragment=urlencode(state)).geturl()
    else:
        back = f"{word.get_absolute_url()}?{urlencode(state)}"
    door = "account_login" if "sign_in" in request.GET else "account_signup"
    return redirect(reverse(door, query={"next": back}))


@login_required
def trade(request: HttpRequest, spelling: str) -> HttpResponse:
    word = word_or_404(spelling)
    if request.method != "POST":  # back from signing in
        return redirect(word)
    done, refusal = (None, "") if "requote" in request.POST else _try_trade(request, word)
    word.refresh_from_db()
    if "HX-Request" not in request.headers:
        if done:
            messages.success(request, _receipt(done))
            return redirect(word)
        return render(request, "market/trade.html", ticket_context(request, word) | {"refusal": refusal})
    context = ticket_context(request, word)
    outcome = {"refusal": refusal, "receipt": done and _receipt(done)}
    response = render(request, "market/_ticket.html", context | outcome)
    if done:
        trigger_client_event(response, "traded", {"word": word.slug, "held": bool(context["ticket"].holding)})
    return response


def _try_trade(request: HttpRequest, word: Word) -> tuple[Trade | None, str]:
    form, user = TradeForm(request.POST), signed_in(request)
    if not form.is_valid():  # the ticket shows a fault in the shares beside that field
        return None, "" if "shares" in form.errors else "This ticket was out of date. Please try again."
    side, shares, key = form.cleaned_data["side"], form.cleaned_data["shares"], form.cleaned_data["key"]
    limit = ticket_for(word, user).limit_for(side, shares, form.cleaned_data["seen_price"])
    try:
        return trading.trade(user=user, word=word, side=side, shares=shares, key=key, limit_price=limit), ""
    except LimitPassed:
        return (
            None,
            "The price has moved by more than 1% since your quote, so nothing was traded. Here is a new one.",
        )
    except KeyReused:
        return None, "This ticket has been used already. Here is a new one."
    except Refusal as refusal:
        return None, str(refusal)


def _receipt(done: Trade) -> str:
    verb = "Bought" if done.is_buy else "Sold"
    return f"{verb} {show_shares(done.shares)} of “{done.word}” for {show_credits(done.quote.total)}."
