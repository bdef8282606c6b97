"""The trade ticket: in place on any page with HTMX, and on the word's own page without."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.models import User
from accounts.users import signed_in
from market.constants import ORDER_LIFE
from market.models import Side, Word
from market.trades.forms import QuoteForm, TradeForm
from market.trades.submitting import receipt, submit_ticket
from market.trades.tickets import USUAL_SHARES, ticket_for
from market.views.lookup import word_or_404
from peerrev.core.refusals import Refusal


def ticket_context(request: HttpRequest, word: Word, *, is_done: bool = False) -> dict[str, Any]:
    """After an order, the options are put away: a second click on "all" or at a limit is seldom meant."""
    ticket = ticket_for(word, request.user if isinstance(request.user, User) else None)
    typed = request.POST or request.GET
    usual = {"shares": str(USUAL_SHARES)}
    form = QuoteForm(usual | _order_fields(typed))
    if is_done and form.uses_options:
        form = QuoteForm(usual)
    context = {
        "ticket": ticket,
        "word": word,
        "form": form,
        "change": ticket.path.change(word.price),
        # A word's page has a ticket of its own, and can open another as a sheet.
        "place": "sheet" if typed.get("place") == "sheet" and "HX-Request" in request.headers else "page",
    }
    if ticket.takes_orders and form.is_valid():
        wish = form.wish()
        buy = ticket.offer(Side.BUY, wish)
        context |= {
            "wish": wish,
            "buy": buy,
            "sell": ticket.offer(Side.SELL, wish),
            "is_standing": ticket.is_standing(wish),
            "order_life": ORDER_LIFE,
            "expected_royalty": ticket.path.expected_royalty(buy.quote.shares if buy.quote else 0),
        }
    return context


def _order_fields(typed: QueryDict) -> dict[str, str]:
    return {name: typed.get(name, "")[:40] for name in QuoteForm.base_fields if name in typed}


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
    state = {name: text for name, text in _order_fields(request.GET).items() if text not in ("", "shares")}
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
    done, refusal = ("", "") if "requote" in request.POST else _submit(request, word)
    word.refresh_from_db()
    if "HX-Request" not in request.headers:
        if done:
            messages.success(request, done)
            return redirect(word)
        return render(request, "market/trade.html", ticket_context(request, word) | {"refusal": refusal})
    context = ticket_context(request, word, is_done=bool(done))
    outcome = {"refusal": refusal, "receipt": done}
    response = render(request, "market/_ticket.html", context | outcome)
    if done:
        trigger_client_event(response, "traded", {"word": word.slug, "held": bool(context["ticket"].holding)})
    return response


def _submit(request: HttpRequest, word: Word) -> tuple[str, str]:
    """A receipt, or a refusal."""
    form = TradeForm(request.POST)
    if not form.is_valid():  # the ticket itself shows a fault in what was typed
        is_mistyped = form.errors.keys() & QuoteForm.base_fields
        return "", "" if is_mistyped else "This ticket was out of date. Please try again."
    sent = {name: form.cleaned_data[name] for name in ("side", "seen_price", "seen_closed", "key")}
    try:
        return receipt(submit_ticket(user=signed_in(request), word=word, wish=form.wish(), **sent)), ""
    except Refusal as refusal:
        return "", str(refusal)
