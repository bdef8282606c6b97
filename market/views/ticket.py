"""The trade ticket: in place on any page with HTMX, and on the word's own page without."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from accounts.users import signed_in
from market.constants import ORDER_LIFE
from market.models import Side, Word
from market.trades.forms import QuoteForm, TradeForm
from market.trades.submitting import already_done, done_with_key, receipt, submit_ticket
from market.trades.tickets import USUAL_SHARES, ticket_for
from market.views.lookup import word_or_404
from papers.ids import InvalidId, parse_id
from peerrev.core.refusals import Refusal

_USUAL = {"shares": str(USUAL_SHARES), "unit": "shares", "limit": ""}


def ticket_context(request: HttpRequest, word: Word) -> dict[str, Any]:
    """What was typed stays after an order, so that each button keeps its place and its meaning."""
    ticket = ticket_for(word, request.user if isinstance(request.user, User) else None)
    typed = request.POST or request.GET
    asked = _order_fields(typed)
    form = QuoteForm(
        _USUAL | (asked if "shares" in asked else asked | {"shares": str(ticket.opening_shares)})
    )
    context = {
        "ticket": ticket,
        "word": word,
        "form": form,
        "is_untouched": not asked,  # so nothing on it can be her mistake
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
    page, paper = request.GET.get("page", "")[:1000], request.GET.get("paper", "")[:30]
    if urlsplit(page).path == reverse("home"):  # with an account, the front page has other papers or none
        with suppress(InvalidId):
            page = reverse("paper", args=[parse_id(paper).text])
    door = "account_login" if "sign_in" in request.GET else "account_signup"
    return redirect(reverse(door, query={"next": _way_back(word_or_404(spelling), request.GET, page, paper)}))


def _way_back(word: Word, typed: QueryDict, page: str = "", paper: str = "") -> str:
    """The address of a ticket as it was left: a sheet over some page, or else the word's own."""
    state = {name: text for name, text in _order_fields(typed).items() if text != _USUAL[name]}
    if page:  # allauth refuses a way back that leads off the site
        state |= {"trade": word.slug, "paper": paper}
        return urlsplit(page)._replace(fragment=urlencode(state)).geturl()
    return word.get_absolute_url() + (f"?{urlencode(state)}" if state else "")


def trade(request: HttpRequest, spelling: str) -> HttpResponse:
    word = word_or_404(spelling)
    if not request.user.is_authenticated:
        return _sign_in_again(request, word)
    if request.method != "POST":
        return redirect(word)
    done, refusal = ("", "") if "requote" in request.POST else _submit(request, word)
    if done and "HX-Request" not in request.headers:
        messages.success(request, done)
        return redirect(_way_back(word, request.POST))
    word.refresh_from_db()
    context = ticket_context(request, word)
    context |= {"refusal": refusal, "receipt": done}
    if "HX-Request" not in request.headers:
        return render(request, "market/trade.html", context)
    response = render(request, "market/_ticket.html", context)
    if done:
        trigger_client_event(response, "traded", {"word": word.slug, "held": bool(context["ticket"].holding)})
    return response


def _sign_in_again(request: HttpRequest, word: Word) -> HttpResponse:
    """Afterwards the ticket is as it was typed, with a new quote."""
    htmx = HtmxDetails(request)
    page = htmx.current_url_abs_path if request.POST.get("place") == "sheet" else None
    sign_in = reverse("account_login", query={"next": _way_back(word, request.POST, page or "")})
    return HttpResponseClientRedirect(sign_in) if htmx else redirect(sign_in)


def _submit(request: HttpRequest, word: Word) -> tuple[str, str]:
    """A receipt, or a refusal."""
    user, form = signed_in(request), TradeForm(request.POST)
    if not form.is_valid():  # the ticket itself shows a fault in what was typed
        is_mistyped = form.errors.keys() & QuoteForm.base_fields
        return "", "" if is_mistyped else "This ticket was out of date. Please try again."
    sent = {name: form.cleaned_data[name] for name in ("side", "seen_price", "seen_closed", "key")}
    if earlier := done_with_key(user=user, key=sent["key"]):
        return "", already_done(earlier)
    # Every ticket has the field. A program that posts the form as release 1 had it was shown no quote.
    quoted = form.cleaned_data[f"quoted_{sent['side']}"] if "quoted_buy" in request.POST else None
    try:
        return receipt(submit_ticket(user=user, word=word, wish=form.wish(), quoted=quoted, **sent)), ""
    except Refusal as refusal:
        return "", str(refusal)
