from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from market.history import papers_that_paid
from market.views.ticket import ticket_context, word_or_404
from papers.listings import Card


@require_safe
def word_page(request: HttpRequest, spelling: str) -> HttpResponse:
    word = word_or_404(spelling)
    if spelling != word.slug:
        return redirect(word)
    cards = [Card.of(paper) for paper in papers_that_paid(word, limit=10)]
    return render(request, "market/word.html", ticket_context(request, word) | {"cards": cards})
