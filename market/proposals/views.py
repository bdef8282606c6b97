from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from accounts.users import signed_in
from market.matching import normal_form
from market.proposals import previews, proposing, trends
from market.proposals.forms import WordForm
from market.proposals.models import Proposal, preview_url
from market.proposals.refusals import AlreadyDecided, UnknownProposal
from papers import taxonomy
from papers.caching import cache_for_visitors
from papers.scopes import UnknownSubject
from peerrev.core.redirects import post_only
from peerrev.core.refusals import Refusal

PROPOSALS_A_PAGE = 30


@require_safe
@cache_for_visitors
def trends_page(request: HttpRequest) -> HttpResponse:
    try:
        field = trends.read_field(request.GET.get("field", ""))
    except UnknownSubject as error:
        raise Http404(str(error)) from error
    report = trends.report_for(field)
    rows = trends.rows_of(report) if report else []
    context = {
        "field": field,
        "fields": taxonomy.FIELDS.values(),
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
    if is_post and (address := preview_instead(request)):
        return redirect(address)
    form = WordForm(request.POST if is_post else request.GET if "word" in request.GET else None)
    preview, status = None, 400 if is_post else 200
    try:
        if form.is_valid() and is_post:
            asked = form.arguments()
            proposal = proposing.waiting_already(user=user, **asked) or proposing.propose(user=user, **asked)
            forms = f", with {', '.join(proposal.other_forms)}" if proposal.other_forms else ""
            messages.success(
                request, f"You have proposed “{proposal}”{forms}. A moderator’s answer will show here."
            )
            return redirect("proposals")
        if form.is_valid():
            preview = previews.preview(**form.arguments())
    except Refusal as refusal:
        form.refuse(refusal)
        status = refusal.status if is_post else 200
    context = {
        "form": form,
        "preview": preview,
        "obstacle": preview and (preview.obstacle or _why_not_proposing(user)),
        "max_pending": proposing.MAX_PENDING,
        "max_a_week": proposing.MAX_A_WEEK,
    }
    return render(request, "proposals/propose.html", context, status=status)


def _why_not_proposing(user: User) -> str | None:
    """An admin's button lists the word, so a proposer's limits are not hers."""
    return None if user.is_superuser else why_barred_from_trading(user) or proposing.why_at_limit(user)


def preview_instead(request: HttpRequest) -> str | None:
    """Preview, Add and Propose send the same form, so that none of them drops what was typed."""
    sent = request.POST
    if "previewed" in sent and normal_form(sent["previewed"]) != normal_form(sent.get("word", "")):
        messages.info(request, "You had changed the word, so nothing was done yet. Here is its preview.")
    elif not sent.keys() & {"preview", "add"}:
        return None
    return preview_address(sent)


def preview_address(sent: QueryDict) -> str:
    # Cut where the form still finds them too long, so that the address stays one that servers take.
    typed = [text.strip() for text in (sent.get("forms", "")[:601].rstrip(", "), sent.get("add", "")[:100])]
    address = preview_url(sent.get("word", "")[:201], [text for text in typed if text])
    return address + ("&singular=on" if "singular" in sent else "")


@require_safe
@login_required
def own_proposals(request: HttpRequest) -> HttpResponse:
    page = Paginator(proposing.proposals_of(signed_in(request)), PROPOSALS_A_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "proposals/own.html", {"page": page})


@login_required
@post_only("proposals")
def withdraw(request: HttpRequest, proposal_id: int) -> HttpResponse:
    user = signed_in(request)
    try:
        proposal = proposing.withdraw(user=user, proposal_id=proposal_id)
    except UnknownProposal as refusal:
        raise Http404(str(refusal)) from refusal
    except AlreadyDecided as refusal:
        proposal = user.proposals.get(id=proposal_id)
        if proposal.state != Proposal.State.WITHDRAWN:  # withdrawing twice is no fault
            messages.error(request, str(refusal))
            return redirect("proposals")
    messages.success(request, f"You have withdrawn “{proposal}”.")
    return redirect("proposals")
