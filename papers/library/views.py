from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.users import signed_in
from papers.library import exports
from papers.library.bibtex import bibliography
from papers.library.queries import find_saved, library_of
from papers.library.saving import NoteWouldBeLost, save_paper, unsave_paper
from papers.listings import PAGE_SIZE, Card
from papers.lookup import paper_or_404
from papers.models import Paper
from papers.search import InvalidQuery
from peerrev.core.redirects import is_on_this_site, redirect_back
from peerrev.core.refusals import Refusal


@dataclass(frozen=True)
class NotedCard(Card):
    note: str


@login_required
@require_safe
def library(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    try:
        found = library_of(signed_in(request), query=query)
    except InvalidQuery as refusal:
        return render(request, "library/library.html", {"query": query, "refusal": refusal})
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    cards = [NotedCard(**vars(Card.of(saved.paper)), note=saved.note) for saved in page]
    return render(request, "library/library.html", {"query": query, "page": page, "cards": cards})


@login_required
@require_safe
def export(request: HttpRequest, kind: str) -> HttpResponse:
    try:
        found = library_of(signed_in(request), query=request.GET.get("q", "")).iterator()
    except InvalidQuery:
        return library(request)  # which says what is wrong
    return exports.as_csv(found) if kind == "csv" else exports.as_bibtex(found)


@require_safe
def bibtex(request: HttpRequest, spelling: str) -> HttpResponse:
    return HttpResponse(
        bibliography([(paper_or_404(spelling), "")]), content_type="text/plain; charset=utf-8"
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def save(request: HttpRequest, spelling: str) -> HttpResponse:
    """A GET only asks, so this is also where a visitor who pressed Save arrives after signing in."""
    paper = paper_or_404(spelling)
    if request.method != "POST":
        return _ask(request, "library/save.html", paper)
    note = request.POST.get("note")
    try:
        save_paper(user=signed_in(request), paper=paper, note=note)
    except Refusal as refusal:
        if "HX-Request" in request.headers:
            return trigger_client_event(HttpResponse(status=204), "library:refused")
        return _ask(request, "library/save.html", paper, refusal=refusal, typed=note)
    return _done(request, paper, is_saved=True)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def unsave(request: HttpRequest, spelling: str) -> HttpResponse:
    paper = paper_or_404(spelling)
    if request.method != "POST":
        return _ask(request, "library/unsave.html", paper)
    try:
        unsave_paper(user=signed_in(request), paper=paper, with_note="with_note" in request.POST)
    except NoteWouldBeLost:
        question = f"{request.path}?{urlencode({'next': request.POST.get('next', '')})}"
        return HttpResponseClientRedirect(question) if "HX-Request" in request.headers else redirect(question)
    return _done(request, paper, is_saved=False)


def _ask(request: HttpRequest, template: str, paper: Paper, **extra: object) -> HttpResponse:
    back = request.POST.get("next") or request.GET.get("next", "")
    context = {
        "paper": paper,
        "saved": find_saved(signed_in(request), paper),
        "back": back if is_on_this_site(back) else paper.get_absolute_url(),
    }
    return render(request, template, context | extra)


def _done(request: HttpRequest, paper: Paper, *, is_saved: bool) -> HttpResponse:
    if "HX-Request" in request.headers:
        event = {"paper": paper.arxiv_id, "saved": is_saved}
        return trigger_client_event(HttpResponse(status=204), "library:changed", event)
    back = redirect_back(request, paper.get_absolute_url())
    back["Location"] = f"{back.url.partition('#')[0]}#paper-{paper.arxiv_id}"
    return back
