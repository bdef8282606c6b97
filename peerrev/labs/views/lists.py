"""The agenda, on the lab's page and on a projector, and the archive."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from accounts import rate_limits
from papers.search.errors import InvalidQuery
from peerrev.core.refusals import Refusal
from peerrev.labs import agenda, chairing, invitations, meetings, suggesting
from peerrev.labs.archive import archive_bibtex, searched
from peerrev.labs.comments import InvalidComment
from peerrev.labs.forms import SuggestForm
from peerrev.labs.models import Lab, Membership, Suggestion
from peerrev.labs.pages import lab_page, show

PER_PAGE = 30
PER_SCREEN = 5


@lab_page
def lab(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SuggestForm(request.POST or None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return _suggest(request, member, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("comment" if isinstance(refusal, InvalidComment) else "paper", str(refusal))
            status = refusal.status
    rows, is_by_date = agenda.agenda_of(member.lab, member.user), request.GET.get("order") == "newest"
    order = dict(rows.values_list("pk", "position"))
    found = _search(request, rows.order_by("-suggested_at", "-pk") if is_by_date else rows)
    is_whole = not (is_by_date or found["typed"])
    neighbours = _neighbours(list(order)) if member.is_owner and is_whole else {}
    is_alone = member.is_owner and not member.lab.memberships.exclude(pk=member.pk).exists()
    return show(
        request,
        member,
        "labs/agenda.html",
        status,
        form=form,
        rows=[(item, *neighbours.get(item.pk, (None, None))) for item in found["page"]],
        is_by_date=is_by_date,
        is_long=len(order) > PER_PAGE or not is_whole,
        meeting=_meeting_in_words(member.lab),
        is_reordered=is_whole and any(position is not None for position in order.values()),
        invitation=is_alone and invitations.invitation_link(member.lab),
        **found,
    )


@lab_page
def order_by_votes(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        chairing.reorder(member=member, suggestion_ids=[])
    return redirect(member.lab)


@lab_page
def projector(request: HttpRequest, member: Membership) -> HttpResponse:
    page = _page(request, agenda.agenda_of(member.lab), PER_SCREEN)
    return show(request, member, "labs/projector.html", page=page, meeting=_meeting_in_words(member.lab))


@lab_page
def archive(request: HttpRequest, member: Membership) -> HttpResponse:
    is_lapsed = request.GET.get("show") == "lapsed"
    rows = (agenda.lapsed_of if is_lapsed else agenda.archive_of)(member.lab, member.user)
    return show(request, member, "labs/archive.html", is_lapsed=is_lapsed, **_search(request, rows))


@lab_page
def bibtex(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        entries = archive_bibtex(member.lab, request.GET.get("q", ""))
    except InvalidQuery as error:
        return show(request, member, "labs/refused.html", 400, refusal=str(error))
    return HttpResponse(
        entries,
        content_type="application/x-bibtex; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="lab-archive.bib"'},
    )


def place_on_agenda(lab: Lab, suggestion_id: int) -> str:
    """The address of the page that it is on, scrolled to it."""
    order = list(agenda.agenda_of(lab).values_list("pk", flat=True))
    number = order.index(suggestion_id) // PER_PAGE + 1 if suggestion_id in order else 1
    query = {"page": number} if number > 1 else None
    return reverse("lab", args=[lab.pk], query=query, fragment=f"suggestion-{suggestion_id}")


def _suggest(request: HttpRequest, member: Membership, paper: str, comment: str) -> HttpResponse:
    suggestion, is_new = suggesting.suggest(member=member, paper=paper, comment=comment)
    if is_new:
        return redirect(place_on_agenda(member.lab, suggestion.pk))
    messages.success(request, "This was on the agenda already, and it has your vote.")
    return redirect(suggestion)


def _search(request: HttpRequest, rows: QuerySet[Suggestion]) -> dict[str, Any]:
    typed, problem = request.GET.get("q", "").strip(), ""
    if typed:
        rate_limits.charge(rate_limits.SEARCH, request)
    try:
        rows = searched(rows, typed)
    except InvalidQuery as error:
        rows, problem = rows.none(), str(error)
    return {"page": _page(request, rows, PER_PAGE), "typed": typed, "problem": problem}


def _neighbours(order: list[int]) -> dict[int, tuple[int | None, int | None]]:
    """The suggestions above and below each."""
    padded = [None, *order, None]
    return {pk: (padded[index], padded[index + 2]) for index, pk in enumerate(order)}


def _page(request: HttpRequest, rows: QuerySet[Suggestion], size: int) -> Page[Suggestion]:
    page = Paginator(rows, size).get_page(request.GET.get("page"))
    page.object_list = agenda.with_reasons(agenda.with_papers(page.object_list))
    return page


def _meeting_in_words(lab: Lab) -> str | None:
    meeting = meetings.meeting_of_agenda(lab, timezone.now())
    return meetings.in_words(lab, meeting) if meeting else None
