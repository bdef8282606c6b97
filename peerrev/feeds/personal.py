"""The feed of "Your papers", and the page that hands out its address."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.users import signed_in
from papers.models import Entry
from papers.reading.watches import filters_of, watches_of
from peerrev.feeds.atom import Channel
from peerrev.feeds.items import MOST_PAPERS, USUAL_PAPERS, Item
from peerrev.feeds.keys import feed_key_of, issue_feed_key, reader_with_key, revoke_feed_key
from peerrev.feeds.responses import feed_response
from peerrev.home.queries import papers_for

LOOKS_BACK = timedelta(days=14)


@require_safe
@cache_control(private=True, no_cache=True)
def personal_feed(request: HttpRequest, secret: str) -> HttpResponse:
    user = reader_with_key(secret)
    if user is None:
        raise Http404("This feed’s address has been replaced or turned off. Sign in to get a new one.")
    filters = filters_of(user)
    watched = tuple((watch.kind, watch.value) for watch in watches_of(user))
    key = (request.path, watched, filters.cross_lists, filters.replacements, tuple(filters.mutes))
    response = feed_response(
        request, key, lambda: Channel("Your papers", reverse("home"), request.path, _items_for(user))
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def _items_for(user: User) -> list[Item]:
    """Whole days, by the same rule as the public feeds."""
    latest = Entry.objects.aggregate(day=Max("day"))["day"]
    if latest is None:
        return []
    first, count = latest, 0
    for number, day in enumerate(papers_for(user, first=latest - LOOKS_BACK, last=latest, per_group=0), 1):
        first, count = day.day, count + day.count
        if count >= USUAL_PAPERS and number >= 2:
            break
    items: dict[int, Item] = {}
    for day in papers_for(user, first=first, last=latest, per_group=MOST_PAPERS):
        for card in day.cards:
            items.setdefault(card.paper.id, Item(day.day, card.paper))
    return list(items.values())[:MOST_PAPERS]


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def feed_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    secret = feed_key_of(user)
    if request.method == "POST":
        if "revoke" in request.POST:
            revoke_feed_key(user=user)
            messages.success(request, "Your feed is off, and its address no longer works.")
        elif request.POST.get("shown", secret or "") != (secret or ""):
            messages.info(
                request, "Your address had changed since that page was made. This is how it stands."
            )
        else:
            issue_feed_key(user=user)
            messages.success(request, "Here is your new address. It is the only one that works.")
        return redirect("feed-settings")
    address = secret and request.build_absolute_uri(reverse("personal-feed", args=[secret]))
    return render(
        request,
        "feeds/settings.html",
        {"secret": secret or "", "address": address, "watches": watches_of(user)},
    )
