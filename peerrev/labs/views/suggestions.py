"""One suggestion: its page, its buttons and its comments."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from peerrev.core.redirects import redirect_back
from peerrev.core.refusals import Refusal
from peerrev.labs import agenda, chairing, comments, members, suggesting
from peerrev.labs.access import NotFound, suggestion_in
from peerrev.labs.forms import CommentForm, DayForm, PresenterForm
from peerrev.labs.models import Membership, Suggestion
from peerrev.labs.pages import lab_page, show
from peerrev.labs.views.lists import place_on_agenda

COMMENTS_PER_PAGE = 50


@lab_page
def suggestion(request: HttpRequest, member: Membership, suggestion_id: int) -> HttpResponse:
    form = CommentForm(request.POST or None)
    if form.is_valid():
        try:
            comment = comments.add_comment(member=member, suggestion_id=suggestion_id, **form.cleaned_data)
        except NotFound as refusal:
            return show(request, member, "labs/refused.html", 404, refusal=str(refusal), **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("text", str(refusal))
        else:
            number = -(-comment.suggestion.comments.count() // COMMENTS_PER_PAGE)
            query = f"?page={number}" if number > 1 else ""
            return redirect(f"{request.path}{query}#comment-{comment.pk}")
    return _page(request, member, suggestion_id, comment_form=form)


@lab_page
def act(request: HttpRequest, member: Membership, suggestion_id: int) -> HttpResponse:
    """Each button names the state that it asks for, so pressing it on an old page undoes nothing."""
    if request.method != "POST":
        return redirect("lab-suggestion", member.lab_id, suggestion_id)
    button = request.POST.get("do", "")
    above, below = _number(request.POST.get("above")), _number(request.POST.get("below"))
    if button in ("top", "up", "down"):
        beside = {"top": None, "up": above, "down": below}[button]
        chairing.move(member=member, suggestion_id=suggestion_id, beside=beside, below=button == "down")
        return redirect(place_on_agenda(member.lab, suggestion_id))
    services: dict[str, Callable[..., object]] = {
        "vote": suggesting.vote,
        "unvote": suggesting.take_back_vote,
        "present": chairing.offer_to_present,
        "step-back": chairing.step_back,
        "discussed": chairing.mark_discussed,
        "put-back": chairing.put_back,
        "again": _suggest_again,
    }
    if (service := services.get(button)) is None:
        raise BadRequest
    service(member=member, suggestion_id=suggestion_id)
    if "HX-Request" not in request.headers:
        return _back_to_it(request, suggestion_in(member.lab, suggestion_id))
    # The row changes where it stands. Sorting the agenda anew would move it from under her finger.
    item, back = _item(member, suggestion_id), request.POST.get("next", "")
    return show(request, member, "labs/_item.html", item=item, back=back, above=above, below=below)


@lab_page
def amend(request: HttpRequest, member: Membership, suggestion_id: int) -> HttpResponse:
    """Naming the presenter, or correcting the day on which it was discussed."""
    if request.method != "POST":
        return redirect("lab-suggestion", member.lab_id, suggestion_id)
    is_day = "on" in request.POST
    form = DayForm(request.POST) if is_day else PresenterForm(request.POST)
    if form.is_valid():
        which: dict[str, Any] = {"member": member, "suggestion_id": suggestion_id}
        try:
            if is_day:
                return redirect(chairing.mark_discussed(**which, on=form.cleaned_data["on"]))
            return redirect(chairing.set_presenter(**which, handle=form.cleaned_data["presenter"]))
        except Refusal as refusal:
            if refusal.status == 403:
                raise
            form.add_error("on" if is_day else "presenter", str(refusal))
    return _page(request, member, suggestion_id, **{"day_form" if is_day else "presenter_form": form})


@lab_page
def withdraw(request: HttpRequest, member: Membership, suggestion_id: int) -> HttpResponse:
    if request.method != "POST":
        return show(request, member, "labs/withdraw.html", item=_item(member, suggestion_id))
    suggesting.withdraw(member=member, suggestion_id=suggestion_id)
    messages.success(request, "The suggestion is withdrawn.")
    return redirect(member.lab)


@lab_page
def delete_comment(request: HttpRequest, member: Membership, comment_id: int) -> HttpResponse:
    if request.method == "POST":
        comments.delete_comment(member=member, comment_id=comment_id)
        messages.success(request, "The comment is deleted.")
    return redirect_back(request, member.lab.get_absolute_url())


def _page(request: HttpRequest, member: Membership, suggestion_id: int, **sent: Form) -> HttpResponse:
    item = _item(member, suggestion_id)
    is_hers = item.suggested_by_id == member.user_id and item.state == Suggestion.State.OPEN
    forms = {
        "comment_form": CommentForm(),
        "presenter_form": PresenterForm(initial={"presenter": item.presenter}),
        "day_form": DayForm(initial={"on": item.discussed_on}),
    }
    return show(
        request,
        member,
        "labs/suggestion.html",
        400 if any(form.errors for form in sent.values()) else 200,
        item=item,
        page=Paginator(comments.comments_on(item), COMMENTS_PER_PAGE).get_page(request.GET.get("page")),
        may_withdraw=member.is_owner or (is_hers and not suggesting.is_taken_up(item)),
        handles=members.members_of(member.lab).values_list("user__username", flat=True),
        **forms | sent,
    )


def _item(member: Membership, suggestion_id: int) -> Suggestion:
    found = agenda.with_papers(agenda.counted(member.lab, member.user).filter(pk=suggestion_id))
    if not found:
        raise NotFound("That suggestion is no longer in the lab.")
    return agenda.with_reasons(found)[0]


def _back_to_it(request: HttpRequest, suggestion: Suggestion) -> HttpResponse:
    """Without scripts the page is drawn anew, and the paper may have left it. She is taken to where it is."""
    was_on_agenda = request.POST.get("next", "").partition("?")[0] == suggestion.lab.get_absolute_url()
    if was_on_agenda and suggestion.state == Suggestion.State.OPEN:
        return redirect(place_on_agenda(suggestion.lab, suggestion.pk))
    return redirect(suggestion)


def _suggest_again(*, member: Membership, suggestion_id: int) -> None:
    suggesting.suggest(member=member, paper=suggestion_in(member.lab, suggestion_id).arxiv_id)


def _number(text: str | None) -> int | None:
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise BadRequest
    return int(text)
