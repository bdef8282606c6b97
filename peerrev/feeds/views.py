from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from market.views.lookup import word_or_404
from papers.edition import Topic
from papers.scopes import Scope, UnknownSubject, parse_scope
from papers.search import InvalidQuery, papers_matching, parse_query
from peerrev.feeds.atom import Channel
from peerrev.feeds.items import items_among, items_in, items_using
from peerrev.feeds.responses import feed_response


@require_safe
def listing_feed(request: HttpRequest, codes: str = "") -> HttpResponse:
    try:
        scope = parse_scope(codes)
    except UnknownSubject as error:
        raise Http404(str(error)) from error
    scope = Scope(tuple(sorted(scope.subjects, key=lambda subject: subject.code)))  # one feed for every order
    address = scope.feed_url()
    return feed_response(
        request,
        address,
        lambda: Channel(scope.name, scope.url(), address, items_in(scope)),
        depends_on=[Topic.PAPERS],
    )


@require_safe
def search_feed(request: HttpRequest) -> HttpResponse:
    text = " ".join(request.GET.get("q", "").split())
    try:
        parse_query(text)
    except InvalidQuery as error:
        context = {"heading": "This search has no feed", "detail": str(error)}
        return render(request, "error.html", context, status=400)
    query = urlencode({"q": text})
    page, address = f"{reverse('search')}?{query}", f"{reverse('search-feed')}?{query}"
    return feed_response(
        request,
        address,
        lambda: Channel(f"Search: {text}", page, address, items_among(papers_matching(text))),
        depends_on=[Topic.PAPERS],
    )


@require_safe
def word_feed(request: HttpRequest, spelling: str) -> HttpResponse:
    word = word_or_404(spelling)
    title, address = f"Papers that use “{word.name}”", reverse("word-feed", args=[word.slug])
    return feed_response(
        request,
        address,
        lambda: Channel(title, word.get_absolute_url(), address, items_using(word)),
        depends_on=[Topic.PAPERS, Topic.MARKET],
    )
