"""What a card's Suggest and Vote buttons send. With scripts, the answer is that card's button and foot."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.users import signed_in
from papers.ids import ArxivId, InvalidId, parse_id
from papers.models import Paper
from peerrev.core.redirects import is_on_this_site, post_only
from peerrev.core.refusals import Refusal
from peerrev.labs import suggesting
from peerrev.labs.access import membership_of
from peerrev.labs.cards.filling import button, foot
from peerrev.labs.cards.standing import Standing, standing_of

MOST_REFRESHED = 200


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    """For someone in several labs. It only asks."""
    paper = _paper(request)
    if request.method == "POST" and not _is_in_place(request):
        return redirect(
            f"{request.path}?{urlencode({'paper': paper.text, 'next': _way_back(request, paper)})}"
        )
    standing = _standing(request, paper)
    labs = standing.labs_without(paper.key)
    said = "" if labs else "Each of your labs has it already." if standing.labs else "You are in no lab."
    return _answer(request, paper, standing, labs=labs, said=said)


@login_required
@post_only("home")
def suggest(request: HttpRequest, lab_id: int) -> HttpResponse:
    paper, comment = _paper(request), request.POST.get("comment", "")
    try:
        member = membership_of(request.user, lab_id)
        suggestion, is_new = suggesting.suggest(member=member, paper=paper.text, comment=comment)
    except Refusal as refusal:
        standing = _standing(request, paper)
        again = {lab_id: standing.labs[lab_id]} if comment.strip() and lab_id in standing.labs else {}
        return _answer(request, paper, standing, refusal=refusal, typed=comment, labs=again)
    if comment.strip():
        return _done(request, paper, said="Your comment is under the suggestion.")
    return _done(request, paper, explained=suggestion, is_new=is_new)


@login_required
@post_only("home")
def act(
    request: HttpRequest, lab_id: int, suggestion_id: int, service: Callable[..., object]
) -> HttpResponse:
    paper = _paper(request)
    try:
        service(member=membership_of(request.user, lab_id), suggestion_id=suggestion_id)
    except Refusal as refusal:
        return _answer(request, paper, _standing(request, paper), refusal=refusal)
    return _done(request, paper)


@login_required
@require_safe
@never_cache
def refresh(request: HttpRequest) -> HttpResponse:
    """For a page that Back has brought as it once was."""
    papers = [_parsed(each) for each in request.GET.getlist("paper")[:MOST_REFRESHED]]
    if not papers:
        return HttpResponse()
    standing = _standing(request, *papers)
    return HttpResponse("".join(button(standing, each.text) + foot(standing, each.text) for each in papers))


def _done(request: HttpRequest, paper: ArxivId, **shown: Any) -> HttpResponse:
    if _is_in_place(request):
        return _answer(request, paper, _standing(request, paper), **shown)
    return redirect(_way_back(request, paper))


def _answer(
    request: HttpRequest, paper: ArxivId, standing: Standing, *, refusal: Refusal | None = None, **shown: Any
) -> HttpResponse:
    shown |= {"paper": paper.text, "refusal": refusal}
    if _is_in_place(request):
        more = render_to_string("labs/cards/_more.html", shown).strip()
        return HttpResponse(button(standing, paper.text) + foot(standing, paper.text, more=more))
    shown |= {"held": Paper.objects.visible().filter(id=paper.key).first(), "back": _way_back(request, paper)}
    return render(request, "labs/cards/choose.html", shown, status=refusal.status if refusal else 200)


def _is_in_place(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _standing(request: HttpRequest, *papers: ArxivId) -> Standing:
    return standing_of(signed_in(request).pk, [paper.key for paper in papers])


def _paper(request: HttpRequest) -> ArxivId:
    return _parsed(request.POST.get("paper") or request.GET.get("paper", ""))


def _parsed(spelling: str) -> ArxivId:
    try:
        return parse_id(spelling)
    except InvalidId as error:
        raise Http404(f"{error}.") from error


def _way_back(request: HttpRequest, paper: ArxivId) -> str:
    back = request.POST.get("next") or request.GET.get("next", "")
    if not is_on_this_site(back):
        return reverse("home")
    return back if "#" in back else f"{back}#paper-{paper.text}"
