from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from accounts.users import signed_in
from papers.lookup import paper_or_404
from papers.picks import ratings
from peerrev.core.redirects import redirect_back

_RATINGS = {"1": 1, "-1": -1, "0": 0}
_THANKS = {
    1: "You will see more papers like “{}”.",
    -1: "You will see fewer papers like “{}”.",
    0: "Your rating of “{}” is undone.",
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def rate(request: HttpRequest, spelling: str) -> HttpResponse:
    """A rating of 0 takes one back."""
    paper = paper_or_404(spelling)
    if request.method != "POST":  # as after signing in again
        return redirect(paper)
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
def interests(request: HttpRequest) -> HttpResponse:
    return render(request, "picks/interests.html", {"interests": signed_in(request).interests.all()})
