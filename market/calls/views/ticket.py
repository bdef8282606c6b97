"""The ticket: a page of its own, which needs no script."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from accounts.models import User
from market.amounts import show_credits
from market.calls.calling import CALLS, make_call
from market.calls.charts import chart_context, question_about
from market.calls.forms import CallForm
from market.calls.offers import offers_for
from market.calls.quotes import quote_phrase
from market.calls.refusals import AlreadyCalled, NoLine, PhraseTooRare
from market.calls.sharing import address_of
from market.calls.tickets import ticket_for
from market.models import Call
from market.refusals import AccountBarred, KeyReused, MarketClosed
from papers.caching import using_cache
from papers.phrases import asking
from papers.search.errors import InvalidQuery
from papers.search.phrases import AbstractPhrase
from peerrev.core.refusals import Refusal

_USED = "That ticket had been used already, so nothing more was staked."


@require_http_methods(["GET", "HEAD", "POST"])
def ticket(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    typed = request.GET.get("q", "")
    try:
        phrase = asking.read_one_phrase(typed)
    except InvalidQuery as error:
        context = {"typed": typed, "refusal": str(error) if typed.strip() else ""}
        return render(request, "calls/no_line.html", context, status=400 if typed.strip() else 200)
    if request.method != "POST":
        asking.charge_for([phrase], request)
        return _page(request, phrase, user, request.GET)
    if user is None:
        return _to_the_door("account_login", typed, request.POST)
    rate_limits.charge(CALLS, request)
    made = _submit(user, phrase, CallForm(request.POST))
    if isinstance(made, Call):
        messages.success(request, f"Your call is made, with a stake of {show_credits(made.stake)}.")
        return redirect(address_of(made))
    with using_cache():  # nothing is written from here on
        return _page(request, phrase, user, request.POST, refusal=made)


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """Send a visitor to sign up, and afterwards back to the ticket as they left it."""
    door = "account_login" if "sign_in" in request.GET else "account_signup"
    return _to_the_door(door, request.GET.get("q", "")[:200], request.GET)


def _to_the_door(door: str, phrase: str, typed: QueryDict) -> HttpResponse:
    kept = {name: typed[name][:20] for name in ("stake", "side") if typed.get(name)}
    return redirect(reverse(door, query={"next": reverse("call-ticket", query={"q": phrase} | kept)}))


def _submit(user: User, phrase: AbstractPhrase, form: CallForm) -> Call | str:
    """The call, or why there is none."""
    if not form.is_valid():
        return form.fault()
    sent = {name: form.cleaned_data[name] for name in ("side", "key", "line")}
    try:
        call = make_call(user=user, phrase=phrase, credits=form.cleaned_data["stake"], **sent)
    except KeyReused:
        return _USED
    except (AccountBarred, AlreadyCalled, MarketClosed, NoLine):  # the page gives these reasons itself
        return "Nothing was staked."
    except Refusal as refusal:
        return str(refusal)
    return call if call.is_open else _USED


def _page(
    request: HttpRequest, phrase: AbstractPhrase, user: User | None, typed: QueryDict, refusal: str = ""
) -> HttpResponse:
    context: dict[str, Any] = {"phrase": phrase, "typed": phrase.text, "refusal": refusal}
    try:
        quote = quote_phrase(phrase)
    except NoLine as no_line:
        context |= {
            "no_line": no_line,
            "is_too_rare": isinstance(no_line, PhraseTooRare),
            "offers": offers_for(user),
        }
        return render(request, "calls/no_line.html", context)
    shown = ticket_for(quote, user)
    side = typed.get("side")
    context |= {
        "ticket": shown,
        "quote": quote,
        "stake": typed.get("stake", shown.usual_stake),
        "chosen_side": side if side in Call.Side.values and not refusal else "",
    }
    chart = chart_context(question_about(phrase, quote.archive), quote.per_thousand)
    return render(request, "calls/ticket.html", context | chart)
