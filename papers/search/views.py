from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from papers.caching import cache_for_visitors
from papers.display.cards import CARD_COLUMNS
from papers.listings import Card
from papers.search.forms import SearchForm
from papers.search.results import MOST_COUNTED, search_page


@require_safe
@cache_for_visitors
def search(request: HttpRequest) -> HttpResponse:
    text = " ".join(request.GET.get("q", "").split())
    is_asked = bool(text or request.GET.get("since") or request.GET.get("until"))
    form = SearchForm(request.GET if is_asked else None)
    context: dict[str, Any] = {"form": form, "query": text}
    if form.is_valid():
        asked = form.search()
        if asked.query.arxiv_id:
            return redirect("paper", asked.query.arxiv_id.text)
        results = search_page(asked, columns=(*CARD_COLUMNS, "search_text", "comments", "journal_ref", "doi"))
        context |= {
            "search": asked,
            "results": results,
            "cards": [Card.of(paper) for paper in results.papers],
            "most_counted": MOST_COUNTED,
        }
    return render(request, "search/search.html", context, status=400 if form.errors else 200)
