from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from papers.caching import cache_for_visitors
from papers.lookup import paper_or_404


@require_safe
@cache_for_visitors
def paper(request: HttpRequest, spelling: str) -> HttpResponse:
    found = paper_or_404(spelling)
    if spelling != found.arxiv_id:
        return redirect(found)
    return render(request, "papers/paper.html", {"paper": found})


@require_safe
def authors(request: HttpRequest, spelling: str) -> HttpResponse:
    """A list too long to send with every card."""
    return render(request, "papers/_all_authors.html", {"paper": paper_or_404(spelling)})
