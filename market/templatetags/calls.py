"""What other pages show of calls. Those of `papers` reach the market only through these."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse

from accounts.models import User
from market.call_lengths import call_lengths
from market.call_terms import LEAST_STAKE, MOST_OPEN_CALLS, MOST_STAKE, WINNINGS
from market.calls.progress import open_calls_of, progress_of
from market.calls.quotes import quote_phrase
from market.calls.records import record_of
from market.calls.refusals import NoLine
from market.calls.sharing import address_of
from market.calls.wording import standing, tally, verdict
from market.constants import CREDIT
from market.models import Call
from papers.search.phrases import AbstractPhrase

ON_A_PROFILE = 10

register = template.Library()
register.filter("call_address", address_of)
register.filter(standing)
register.filter(tally)
register.filter(verdict)


@register.filter
def ticket_address(text: str) -> str:
    return reverse("call-ticket", query={"q": text})


@register.filter
def call_gain(call: Call) -> int:
    return call.payout - call.stake


@register.filter
def whole_credits(stake: int) -> int:
    return stake // CREDIT


@register.simple_tag
def call_rules() -> dict[str, Any]:
    return {
        "listings": call_lengths().run,
        "winnings": WINNINGS,
        "least_stake": LEAST_STAKE,
        "most_stake": MOST_STAKE,
        "most_open": MOST_OPEN_CALLS,
    }


@register.inclusion_tag("calls/_lines.html")
def call_lines(phrases: Iterable[AbstractPhrase]) -> dict[str, Any]:
    """For a page that visitors share, so it holds nothing of a reader's, nor the market's hours."""
    quotes, reasons = [], []
    for phrase in phrases:
        try:
            quotes.append(quote_phrase(phrase))
        except NoLine as no_line:
            reasons.append(str(no_line))
    return {"quotes": quotes, "reasons": list(dict.fromkeys(reasons))}


@register.inclusion_tag("calls/_open_calls.html", takes_context=True)
def open_calls(context: Context) -> dict[str, Any]:
    return {"open": open_calls_of(context["user"])}


@register.inclusion_tag("calls/_profile.html")
def call_record(user: User) -> dict[str, Any]:
    """For a public player's profile."""
    calls = Call.objects.showable().filter(player=user.pk).exclude(state=Call.State.WITHDRAWN)
    latest = calls.select_related("phrase").order_by("-id")[:ON_A_PROFILE]
    return {"record": record_of(user), "latest": progress_of(latest)}
