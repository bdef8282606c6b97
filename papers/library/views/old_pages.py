"""For a page that is older than her last change."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.users import signed_in
from papers.ids import InvalidId, parse_id
from papers.models import visible

MOST_ASKED = 500  # papers, which is more than a page has


def papers_asked(request: HttpRequest) -> list[int]:
    """The keys of the papers that a page names by arXiv id."""
    try:
        return [parse_id(id).key for id in request.GET.get("papers", "").split()[:MOST_ASKED]]
    except InvalidId as error:
        raise BadRequest from error


@login_required
@require_safe
@never_cache
def currently_saved(request: HttpRequest) -> HttpResponse:
    hers = visible(signed_in(request).saved_papers.filter(paper__in=papers_asked(request)))
    return JsonResponse(dict.fromkeys(hers.values_list("paper__arxiv_id", flat=True), True))
