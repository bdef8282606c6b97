from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.restrictions import why_barred_from_trading
from accounts.users import signed_in
from market.proposals import previews, proposing, trends
from market.proposals.forms import WordForm
from market.proposals.refusals import AlreadyDecided, UnknownProposal
from papers.caching import cache_for_visitors
from peerrev.core.refusals import Refusal

PROPOSALS_A_PAGE = 30


@require_safe
@cache_for_visitors
def trends_page(request: HttpRequest) -> HttpResponse:
    report = trends.current_report()
    rows = trends.rows_of(report) if report else []
    context = {
        "report": report,
        "rows": rows,
        "any_clear": any(row.trend.is_clear for row in rows),
        "fewest_listings": trends.FEWEST_LISTINGS,
    }
    return render(request, "proposals/trends.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required  # a preview reads tens of thousands of abstracts
def propose(request: HttpRequest) -> HttpResponse:
    user, is_post = signed_in(request), request.method == "POST"
    form = WordForm(request.POST if is_post else request.GET if "word" in request.GET else None)
    preview, status = None, 400 if is_post else 200
    try:
        if form.is_valid() and is_post:
            proposal = proposing.propose(user=user, **form.arguments())
            messages.success(request, f"You have proposed “{proposal}”. A moderator’s answer will show here.")
            return redirect("proposals")
        if form.is_valid():
            preview = previews.preview(**form.arguments())
    except Refusal as refusal:
        form.refuse(refusal)
        status = refusal.status if is_post else 200
    context = {
        "form": form,
        "preview": preview,
        "obstacle": preview
        and (preview.obstacle or why_barred_from_trading(user) or proposing.why_at_limit(user)),
        "max_pending": proposing.MAX_PENDING,
        "max_a_week": proposing.MAX_A_WEEK,
    }
    return render(request, "proposals/propose.html", context, status=status)


@require_safe
@login_required
def own_proposals(request: HttpRequest) -> HttpResponse:
    page = Paginator(proposing.proposals_of(signed_in(request)), PROPOSALS_A_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "proposals/own.html", {"page": page})


@login_required
def withdraw(request: HttpRequest, proposal_id: int) -> HttpResponse:
    if request.method != "POST":  # back from signing in
        return redirect("proposals")
    try:
        proposal = proposing.withdraw(user=signed_in(request), proposal_id=proposal_id)
        messages.success(request, f"You have withdrawn “{proposal}”.")
    except UnknownProposal as refusal:
        raise Http404(str(refusal)) from refusal
    except AlreadyDecided as refusal:
        messages.error(request, str(refusal))
    return redirect("proposals")
