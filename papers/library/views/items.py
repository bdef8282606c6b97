"""Saving, annotating, citing and removing one paper."""

from contextlib import suppress
from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.users import signed_in
from papers.ids import InvalidId, parse_id
from papers.library.bibtex import bibliography
from papers.library.citing import library_bibtex
from papers.library.models import OwnEntry, SavedPaper
from papers.library.notes import NoteChanged, both_notes, checked_note, write_note
from papers.library.queries import Item, find_saved
from papers.library.saving import NoteWouldBeLost, remove_item, save_paper
from papers.library.tagging import change_tags, read_tags, tag_name
from papers.lookup import paper_or_404
from papers.models import Paper
from peerrev.core.redirects import is_on_this_site, sign_in_and_return
from peerrev.core.refusals import Refusal

_PLAIN_TEXT = "text/plain; charset=utf-8"


@dataclass
class Subject:
    """What a request is about. There is no paper for an own entry, or while it is hidden."""

    paper: Paper | None
    item: Item | None  # none if it is not in her library

    @property
    def home(self) -> str:
        return self.paper.get_absolute_url() if self.paper else reverse("library")

    @property
    def anchor(self) -> str:
        if self.paper:
            return f"paper-{self.paper.arxiv_id}"
        return (
            f"{'entry' if isinstance(self.item, OwnEntry) else 'saved'}-{self.item.pk}" if self.item else ""
        )


@require_safe
def bibtex(request: HttpRequest, spelling: str) -> HttpResponse:
    """A reader gets the key by which her library's exports cite it."""
    paper = paper_or_404(spelling)
    saved = find_saved(signed_in(request), paper) if request.user.is_authenticated else None
    text = library_bibtex([saved], with_notes=False) if saved else bibliography([(paper, "")])
    return _citation(request, text)


@login_required
@require_safe
def entry_bibtex(request: HttpRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(OwnEntry, user=request.user, pk=pk)
    return _citation(request, library_bibtex([entry], with_notes=False))


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def save(request: HttpRequest, spelling: str) -> HttpResponse:
    """A GET only asks, so this is also where a visitor who pressed Save arrives after signing in."""
    return _edit(request, _paper(request, spelling))


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int, model: type[Item]) -> HttpResponse:
    subject = _item(request, model, pk)
    if subject.item is None:
        return render(request, "library/gone.html", {"typed": request.POST.get("note")}, status=404)
    return _edit(request, subject)


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def unsave(request: HttpRequest, spelling: str) -> HttpResponse:
    return _remove(request, _paper(request, spelling))


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, pk: int, model: type[Item]) -> HttpResponse:
    return _remove(request, _item(request, model, pk))


def _citation(request: HttpRequest, text: str) -> HttpResponse:
    if "dialog" in request.GET:
        return HttpResponse(render_to_string("library/_citation.html", {"bibtex": text}))
    return HttpResponse(text, content_type=_PLAIN_TEXT)


def _paper(request: HttpRequest, spelling: str) -> Subject:
    """A page may be older than the hiding of its paper, and what she typed there must still be kept."""
    with suppress(InvalidId):
        hers = SavedPaper.objects.filter(user=signed_in(request), paper=parse_id(spelling).key)
        if request.method == "POST" and (saved := hers.select_related("paper").first()):
            return Subject(None if saved.paper.is_hidden else saved.paper, saved)
    paper = paper_or_404(spelling)
    return Subject(paper, find_saved(signed_in(request), paper))


def _item(request: HttpRequest, model: type[Item], pk: int) -> Subject:
    item = model.objects.filter(user=signed_in(request), pk=pk).first()
    return Subject(item.paper if isinstance(item, SavedPaper) and not item.paper.is_hidden else None, item)


def _edit(request: HttpRequest, subject: Subject) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "library/save.html", subject)
    is_in_place, has_note = "HX-Request" in request.headers, "note" in request.POST
    try:
        subject.item = _keep(request, subject)
    except Refusal as refusal:
        if is_in_place and not has_note:
            return trigger_client_event(HttpResponse(status=204), "library:refused")
        template = "library/_note.html" if is_in_place else "library/save.html"
        subject.item = subject.item and type(subject.item).objects.filter(pk=subject.item.pk).first()
        is_conflict = isinstance(refusal, NoteChanged)
        return _page(request, template, subject, refusal=refusal, typed=request.POST, is_conflict=is_conflict)
    if is_in_place and has_note:
        return _changed(_page(request, "library/_note.html", subject, is_kept=True), subject, is_saved=True)
    return _done(request, subject, is_saved=True)


@transaction.atomic
def _keep(request: HttpRequest, subject: Subject) -> Item:
    form = request.POST
    item = save_paper(user=signed_in(request), paper=subject.paper) if subject.paper else subject.item
    assert item is not None
    if (note := form.get("note")) is not None:
        if form.get("keep") == "both":
            note = both_notes(item.note, checked_note(note))
        write_note(item=item, note=note, shown=form.get("shown"))
    if "tags" in form:
        shown = {tag_name(name) for name in form.get("shown_tags", "").split(",")} - {""}
        typed = {tag_name(name) for name in form["tags"].split(",")}
        change_tags(item=item, add=read_tags(typed - shown), remove=shown - typed - read_tags(typed - shown))
    return item


def _remove(request: HttpRequest, subject: Subject) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "library/unsave.html", subject)
    form, item = request.POST, subject.item
    try:
        if item:
            remove_item(item=item, with_note="with_note" in form, shown=form.get("shown"))
    except NoteWouldBeLost:
        if "with_note" in form:
            messages.error(request, "Your note has changed since you were asked, so nothing was removed.")
        path = request.path
        if isinstance(item, SavedPaper) and not subject.paper:
            path = reverse("library-saved-remove", args=[item.pk])
        question = f"{path}?{urlencode({'next': form.get('next', '')})}"
        return HttpResponseClientRedirect(question) if "HX-Request" in request.headers else redirect(question)
    if not subject.paper and "HX-Request" not in request.headers:
        messages.success(request, "Removed from your library.")
    return _done(request, subject, is_saved=False)


def _page(request: HttpRequest, template: str, subject: Subject, **extra: object) -> HttpResponse:
    context = {
        "paper": subject.paper,
        "item": subject.item,
        "entry": subject.item if isinstance(subject.item, OwnEntry) else None,
        "anchor": subject.anchor,
        "action": request.path,
        "was_signed_out": "unsent" in request.GET,
        "back": _way_back(request, subject),
    }
    return render(request, template, context | extra)


def _done(request: HttpRequest, subject: Subject, *, is_saved: bool) -> HttpResponse:
    if "HX-Request" in request.headers:
        return _changed(HttpResponse(status=204), subject, is_saved=is_saved)
    back = _way_back(request, subject)
    return redirect(f"{back}#{subject.anchor}" if subject.paper or is_saved else back)


def _changed(response: HttpResponse, subject: Subject, *, is_saved: bool) -> HttpResponse:
    paper = subject.item.paper if isinstance(subject.item, SavedPaper) else subject.paper
    if paper and (subject.paper or response.status_code == 204):
        trigger_client_event(response, "library:changed", {"paper": paper.arxiv_id, "saved": is_saved})
    return response


def _way_back(request: HttpRequest, subject: Subject) -> str:
    back = request.POST.get("next") or request.GET.get("next", "")
    return back.partition("#")[0] if is_on_this_site(back) else subject.home
