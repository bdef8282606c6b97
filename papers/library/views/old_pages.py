"""For a page that is older than her last change, or than the end of her session."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.users import signed_in
from papers.ids import InvalidId, parse_id
from papers.models import visible
from peerrev.core.redirects import View

MOST_ASKED = 500  # papers, which is more than a page has


def sign_in_and_return(view: View) -> View:
    """As `login_required`, but a POST, even a script's, leads back to its own address with `unsent`."""
    guarded = login_required(view)

    @wraps(view)
    def returning(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or request.method != "POST":
            return guarded(request, *args, **kwargs)
        query = urlencode({"unsent": "1", "next": request.POST.get("next", "")})
        response = redirect_to_login(f"{request.path}?{query}")
        return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response

    return returning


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
