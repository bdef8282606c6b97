from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from papers.caching import cache_for_visitors
from papers.listings import Card
from papers.search.forms import SearchForm
from papers.search.results import search_page


@require_safe
@cache_for_visitors
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    form = SearchForm(request.GET) if text else SearchForm(initial=request.GET.dict())
    context = {"form": form, "query": text}
    if form.is_valid():
        asked = form.search()
        if asked.query.arxiv_id:
            return redirect("paper", asked.query.arxiv_id.text)
        results = search_page(asked)
        context |= {
            "search": asked,
            "cards": [Card.of(p) for p in results.papers],
            "next_cursor": results.next,
        }
    return render(request, "search/search.html", context)
