from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import rate_limits
from papers.caching import cache_for_visitors
from papers.display import paper_details
from papers.edition import Topic
from papers.ids import InvalidId, parse_id
from papers.lookup import paper_or_404
from papers.search.related import related_papers

AUTHORS_UNFOLDED = 15
FEWEST_FOLDED = 5


@require_safe
@partial(cache_for_visitors, depends_on=[Topic.PAPERS, Topic.WORDS, Topic.MARKET])
def paper(request: HttpRequest, spelling: str) -> HttpResponse:
    rate_limits.charge(rate_limits.UNCACHED_PAGES, request)
    try:
        found = paper_or_404(spelling)
    except Http404:
        return _missing(request, spelling)
    if request.path != found.get_absolute_url():
        return redirect(found)
    fold = AUTHORS_UNFOLDED if len(found.authors) >= AUTHORS_UNFOLDED + FEWEST_FOLDED else len(found.authors)
    context = {
        "paper": found,
        "address": settings.PUBLIC_URL + found.get_absolute_url(),
        "first_authors": found.authors[:fold],
        "other_authors": found.authors[fold:],
        "citation_tags": paper_details.citation_tags(found),
        "versions": paper_details.versions_of(found),
        "dois": paper_details.doi_links(found).items(),
        "comments": paper_details.note_html(found.comments),
        "journal_ref": paper_details.note_html(found.journal_ref),
        "related": related_papers(found),
    }
    return render(request, "papers/paper.html", context)


def _missing(request: HttpRequest, spelling: str) -> HttpResponse:
    try:
        arxiv_id = parse_id(spelling)
    except InvalidId as error:
        context = {"fault": str(error)}
    else:
        version = f"v{arxiv_id.version}" if arxiv_id.version else ""
        context = {"arxiv_id": arxiv_id.text, "versioned_id": arxiv_id.text + version}
    return render(request, "papers/paper_missing.html", context, status=404)


@require_safe
def authors(request: HttpRequest, spelling: str) -> HttpResponse:
    """A list too long to send with every card."""
    return render(request, "papers/_all_authors.html", {"paper": paper_or_404(spelling)})
