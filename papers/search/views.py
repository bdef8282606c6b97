from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from papers.caching import cache_for_visitors
from papers.listings import PAGE_SIZE
from papers.phrases.questions import question_for_search
from papers.search.cards import COLUMNS, result_card
from papers.search.forms import SearchForm
from papers.search.instead import Reason, instead_of
from papers.search.query import MAX_IDS
from papers.search.results import MOST_COUNTED, Search, search_page


@require_safe
@cache_for_visitors
def search(request: HttpRequest) -> HttpResponse:
    text = " ".join(request.GET.get("q", "").split())
    is_asked = bool(text or request.GET.get("since") or request.GET.get("until"))
    form = SearchForm(request.GET if is_asked else None)
    context: dict[str, Any] = {"form": form, "query": text}
    if form.is_valid():
        asked = form.search(default_sort="best")
        if asked.query.arxiv_id:
            return redirect("paper", asked.query.arxiv_id.text)
        context |= _results(request, asked)
    return render(request, "search/search.html", context, status=400 if form.errors else 200)


def _results(request: HttpRequest, asked: Search) -> dict[str, Any]:
    results = search_page(asked, size=MAX_IDS if asked.query.arxiv_ids else PAGE_SIZE, columns=COLUMNS)
    instead = instead_of(asked, results, columns=COLUMNS)
    papers, shown_query, following = results.papers, asked.query, results.next
    next_page = request.GET.copy()
    if instead and instead.reason is Reason.NEAREST:
        papers = papers + instead.results.papers
    elif instead and not papers:  # beside papers that match, another spelling is only suggested
        papers, shown_query, following = instead.results.papers, instead.query, instead.results.next
        next_page["q"] = instead.query.text
    next_page["after"] = str(following)
    held = {paper.id for paper in papers}
    return {
        "search": asked,
        "results": results,
        "instead": instead,
        "cards": [
            result_card(paper, shown_query, is_only_near=0 < results.count <= n)
            for n, paper in enumerate(papers)
        ],
        "shown_query": shown_query,
        "chart_question": question_for_search(shown_query.text) if papers and not asked.after else None,
        "next_page": next_page if following else None,
        "most_counted": MOST_COUNTED,
        "missing_ids": []
        if asked.after
        else [each.text for each in asked.query.arxiv_ids if each.key not in held],
        "can_be_watched": bool(asked.query.text or asked.query.arxiv_ids),
    }
