from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from market.charts import chart_of
from market.constants import WINDOW
from market.matching import normal_form
from market.players.privacy import latest_trades
from market.refusals import UnknownWord
from market.views.choices import chosen_range
from market.views.ticket import ticket_context
from market.views.word_preview import preview_tags
from market.words.history import papers_before_listing, papers_that_paid, price_history, usage_history
from market.words.overview import USAGE_SPAN, row_of
from market.words.usage import categories_of
from market.words.vocabulary import find_word, nearest_word
from papers.listings import Card


@require_safe
def word_page(request: HttpRequest, spelling: str) -> HttpResponse:
    try:
        word = find_word(spelling)
    except UnknownWord:
        typed = normal_form(spelling[:80])
        return render(
            request, "market/unknown_word.html", {"typed": typed, "nearest": nearest_word(typed)}, status=404
        )
    if spelling != word.slug:
        query = request.GET.urlencode()
        return redirect(word.get_absolute_url() + (f"?{query}" if query else ""))
    listings, ranges = chosen_range(request)
    paid = papers_that_paid(word, limit=10)
    prices = price_history(word, listings=listings)
    context = {
        "row": row_of(word),
        "usage_span": USAGE_SPAN,
        "window": WINDOW,
        "price_chart": chart_of(prices) if len(prices) > 1 else None,  # a new word's would be one dot
        "usage_chart": chart_of(usage_history(word, listings=listings)),
        "categories": categories_of(word, limit=8),
        "trades": latest_trades(word.trades.all(), limit=8),
        "cards": [Card.of(paper) for paper in paid or papers_before_listing(word, limit=10)],
        "has_paid": bool(paid),
        "preview": preview_tags(word),
    }
    response = render(request, "market/word.html", ticket_context(request, word) | context | ranges)
    if request.user.is_authenticated:  # or Back would bring a ticket that has been used
        add_never_cache_headers(response)
    return response
