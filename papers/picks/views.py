from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from accounts.users import signed_in
from papers.library.views.old_pages import papers_asked
from papers.lookup import paper_or_404
from papers.models import visible
from papers.picks import interests, ratings
from papers.picks.models import Interest
from peerrev.core.redirects import is_on_this_site, post_only, redirect_back, sign_in_and_return
from peerrev.core.refusals import Refusal

RATINGS_A_PAGE = 20
_RATINGS = {"1": 1, "-1": -1, "0": 0}
_THANKS = {
    1: "You will see more papers like “{}”.",
    -1: "You will see fewer papers like “{}”.",
    0: "Your rating of “{}” is undone.",
}
_STATE_NEWS: dict[str, str] = {
    Interest.State.ACTIVE: "“{}” brings picks again.",
    Interest.State.PAUSED: "“{}” brings no picks until you resume it.",
    Interest.State.REMOVED: "“{}” is removed. Your library is as it was.",
}


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def rate(request: HttpRequest, spelling: str) -> HttpResponse:
    """A rating of 0 takes one back."""
    paper = paper_or_404(spelling)
    if request.method != "POST":  # back from signing in
        if "unsent" in request.GET:
            messages.info(request, f"You had been signed out, so “{paper.title_text}” was not rated.")
        page = request.GET.get("next", "")
        return redirect(page if is_on_this_site(page) else paper)
    rating = _RATINGS.get(request.POST.get("rating", ""))
    if rating is None:
        return HttpResponseBadRequest("A rating is 1, -1 or 0.", content_type="text/plain")
    if rating:
        ratings.rate(user=signed_in(request), paper=paper, rating=rating)
    else:
        ratings.unrate(user=signed_in(request), paper=paper)
    if "HX-Request" in request.headers:
        event = {"paper": paper.arxiv_id, "rating": rating}
        return trigger_client_event(HttpResponse(status=204), "picks:rated", event)
    messages.success(request, _THANKS[rating].format(paper.title_text))
    back = redirect_back(request, paper.get_absolute_url())
    back["Location"] = f"{back.url.partition('#')[0]}#paper-{paper.arxiv_id}"
    return back


@login_required
@require_safe
@never_cache
def current_ratings(request: HttpRequest) -> HttpResponse:
    """For a page that may be old: her ratings of the papers named, by arXiv id."""
    hers = visible(signed_in(request).ratings.filter(paper__in=papers_asked(request)))
    return JsonResponse(dict(hers.values_list("paper__arxiv_id", "value")))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def interests_page(request: HttpRequest) -> HttpResponse:
    """A POST adds one."""
    if request.method != "POST":
        return _page(request)
    typed = request.POST.get("text", "")  # named as in an import, to which the same form can be sent
    try:
        added = interests.add_interest(user=signed_in(request), description=typed)
    except Refusal as refusal:
        can_import = isinstance(refusal, interests.NamesPapers)
        return _page(request, typed=typed, refusal=refusal, can_import=can_import, status=refusal.status)
    if interests.is_written_about(added):
        messages.success(request, f"Your picks now include “{added.name}”.")
    else:
        messages.info(request, f"“{added.name}” is added, but no paper on this site uses those words yet.")
    return redirect("interests")


@login_required
@post_only("interests")
def change_interest(request: HttpRequest, id: int) -> HttpResponse:
    interest, state = signed_in(request).interests.filter(id=id).first(), request.POST.get("state", "")
    if interest is None:
        if state != Interest.State.REMOVED:
            messages.info(request, "That interest is gone, or has joined another. These are yours now.")
    elif state in _STATE_NEWS:
        try:
            interests.set_state(interest=interest, state=state)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _STATE_NEWS[state].format(interest.name))
    elif "name" in request.POST:
        _rename(request, interest, request.POST["name"])
    return redirect("interests")


def _rename(request: HttpRequest, interest: Interest, name: str) -> None:
    you_typed = f"You typed: {name[:300]}"
    if interest.given_name not in (request.POST.get("shown"), name):
        messages.error(request, f"It was renamed “{interest.name}” after that page was opened. {you_typed}")
        return
    try:
        interests.rename_interest(interest=interest, name=name)
    except Refusal as refusal:
        messages.error(request, f"{refusal} {you_typed}")
    else:
        messages.success(request, f"It is now called “{interest.name}”.")


def _page(request: HttpRequest, *, status: int = 200, **extra: object) -> HttpResponse:
    user = signed_in(request)
    every = interests.interests_of(user)
    kept = [interest for interest in every if interest.state != Interest.State.REMOVED]
    ratings = visible(user.ratings.all()).order_by("-id")
    ratings = ratings.select_related("paper").only("value", "user", "paper__arxiv_id", "paper__title_text")
    papers = interests.newest_papers(user, kept) if kept else []
    context = {
        "interests": list(zip(kept, map(interests.further_words, kept), papers, strict=True)),
        "description_shown": interests.DESCRIPTION_SHOWN,
        "removed": [interest for interest in every if interest.state == Interest.State.REMOVED],
        "ratings": Paginator(ratings, RATINGS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "picks/interests.html", context | extra, status=status)
