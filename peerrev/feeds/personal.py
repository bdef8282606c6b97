"""The feed of "Your papers", and the page that hands out its address."""

from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from accounts.models import User
from accounts.users import signed_in
from papers.models import Entry, Paper
from papers.reading.watches import watches_of
from peerrev.feeds.atom import Channel, as_atom
from peerrev.feeds.items import MOST_PAPERS, USUAL_PAPERS, Item
from peerrev.feeds.keys import feed_key_of, issue_feed_key, reader_with_key, revoke_feed_key
from peerrev.home.cards import YourCard
from peerrev.home.mornings import Mornings
from peerrev.home.queries import papers_for

LOOKS_BACK = timedelta(days=14)


@require_safe
@cache_control(private=True, no_cache=True)
def personal_feed(request: HttpRequest, secret: str) -> HttpResponse:
    user = reader_with_key(secret)
    if user is None:
        raise Http404("This feed’s address has been replaced or turned off. Sign in to get a new one.")
    # Never kept in the page cache: it follows her ratings, and tells of her interests.
    items = _items_for(user)
    headers = {"ETag": _etag(items), "X-Robots-Tag": "noindex"}
    response = HttpResponse(content_type=Atom1Feed.content_type, headers=headers)
    answer = get_conditional_response(request, etag=response["ETag"], response=response) or response
    if answer is response:
        rate_limits.charge(rate_limits.UNCACHED_FEEDS, request)
        channel = Channel("Your papers", reverse("home"), request.path, items)
        response.content = as_atom(channel, request, is_full=request.GET.get("entries") == "full")
    return answer


def _items_for(user: User) -> list[Item]:
    """Whole days, by the same rule as the public feeds."""
    latest = Entry.objects.aggregate(day=Max("day"))["day"]
    if latest is None:
        return []
    first, count = latest - LOOKS_BACK, 0
    for number, day in enumerate(papers_for(user, first=first, last=latest, per_group=0), 1):
        count += day.count
        if count >= USUAL_PAPERS and number >= 2:
            first = day.day
            break
    items: dict[int, Item] = {}
    for morning in Mornings(user, first, latest).load(per_group=MOST_PAPERS):
        for pick in morning.picks:
            items.setdefault(pick.paper.id, Item(morning.day, pick.paper, _reason(pick)))
        for card in morning.rest:
            items.setdefault(card.paper.id, Item(morning.day, card.paper))
    return list(items.values())[:MOST_PAPERS]


def _reason(pick: YourCard) -> str:
    """It names no paper of hers: whoever has the address is promised no sight of her library."""
    return render_to_string("home/_reason.html", {"because": pick.because, "without_library": True})


def _etag(items: list[Item]) -> str:
    """From what the feed is made of, so that an unchanged one need not be written out."""
    digest = sha256()
    for item in items:
        columns = [getattr(item.paper, field.attname) for field in Paper._meta.fields]
        digest.update(repr((item.day, item.reason, columns)).encode())
    return f'W/"{digest.hexdigest()[:32]}"'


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
