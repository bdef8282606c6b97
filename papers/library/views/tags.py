"""The pages of tags, and a tag's live BibTeX."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from accounts.users import signed_in
from papers.library import tagging
from papers.library.citing import library_bibtex
from papers.library.models import Tag
from papers.library.queries import Selection
from papers.search import InvalidQuery
from peerrev.core.redirects import post_only, redirect_back
from peerrev.core.refusals import Refusal

# By address, and Overleaf fetches for all of its users from a few.
LIVE_BIBTEX = rate_limits.Limit("live BibTeX", 120, rate_limits.MINUTE)
QUICK_TO_WRITE = 500  # papers; a larger tag counts as a download
MOST_FOR_ALL = 5  # tags given to a whole selection at once
_TOO_OLD = {
    "revoke": "That address was off already. This is a newer one.",
    "delete": "Nothing was deleted. The tag has a new address, which would stop working.",
}


@login_required
@require_safe
def all_tags(request: HttpRequest) -> HttpResponse:
    tags = sorted(tagging.tag_counts(signed_in(request)), key=lambda pair: pair[0].name)
    return render(request, "library/tags.html", {"tags": tags})


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def one_tag(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tag = Tag.objects.filter(user=user, pk=pk).first()
    if tag and request.method != "POST":
        context = {"tag": tag, "count": Selection.of(user, tag=tag.name).count()}
        return render(
            request, "library/tag.html", context | {"url": request.build_absolute_uri(tag.live_path)}
        )
    action = request.POST.get("action", "")
    is_old = tag and tag.secret and request.POST.get("shown") != tag.secret[:6]
    if is_old and action in _TOO_OLD:
        messages.error(request, _TOO_OLD[action])
    elif tag and action == "issue":
        tagging.issue_address(tag=tag)
    elif tag and action == "revoke":
        tagging.revoke_address(tag=tag)
        messages.success(request, "The address no longer works.")
    elif tag and action == "delete":
        tagging.delete_tag(tag=tag)
    if Tag.objects.filter(user=user, pk=pk).exists():
        return redirect("library-tag", pk)
    messages.info(request, "That tag is gone. Its papers are still in your library.")
    return redirect("library-tags")


@login_required
@post_only("library")
def tag_found(request: HttpRequest) -> HttpResponse:
    """Tags all that a search or another tag shows."""
    user, form = signed_in(request), request.POST
    try:
        names = tagging.read_tags([form.get("tags", "")])
        found = Selection.of(user, query=form.get("q", ""), tag=form.get("tag", ""))
        count = found.count()
        if not 0 < len(names) <= MOST_FOR_ALL:
            raise tagging.InvalidTag(f"Type from 1 to {MOST_FOR_ALL} tags.")
        if form.get("shown") != found.fingerprint():
            raise tagging.InvalidTag(
                "Your library has changed since that page was opened. Look, and try again."
            )
        tagging.tag_all(user=user, items=[found.saved, found.own], names=names)
        messages.success(request, f"Tagged {count:,} paper{pluralize(count)} “{', '.join(sorted(names))}”.")
    except (Refusal, InvalidQuery) as refusal:
        messages.error(request, f"Nothing was tagged “{form.get('tags', '')[:200]}”. {refusal}")
    return redirect_back(request, "/library/")


@require_safe
@cache_control(private=True, no_cache=True)
def live_bibtex(request: HttpRequest, secret: str) -> HttpResponse:
    tag = tagging.tag_with_secret(secret)
    if tag is None:
        raise Http404("This address has been turned off. Its owner can make a new one.")
    found, plain = Selection.of(tag.user, tag=tag.name), "text/plain; charset=utf-8"
    limit = LIVE_BIBTEX if found.count() <= QUICK_TO_WRITE else rate_limits.DOWNLOADS
    if seconds := rate_limits.seconds_to_wait(limit, request):
        return HttpResponse("Too many requests.\n", plain, status=429, headers={"Retry-After": seconds})
    text = library_bibtex(found, with_notes=False)
    response = HttpResponse(text or "\n", plain, headers={"X-Robots-Tag": "noindex"})
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response
