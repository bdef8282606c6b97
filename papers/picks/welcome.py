"""The welcome's one form. Whichever button is pressed, both her categories and her papers are taken."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.users import signed_in
from papers.library.views import imports
from papers.reading import watches
from papers.reading.picker import picked, picker_fields
from papers.scopes import Scope, UnknownSubject
from peerrev.core.redirects import post_only

NOTHING_GIVEN = "Tick at least one category, or bring some papers."
LONGEST_NAME = 200  # as its field allows


@login_required
@post_only("home")
def begin(request: HttpRequest) -> HttpResponse:
    scope, name = Scope(), request.POST.get("name", "").strip()[:LONGEST_NAME]
    try:
        scope = picked(request.POST)
        watches.watch_subjects(user=signed_in(request), subjects=scope.subjects)
    except (UnknownSubject, watches.CannotWatch) as error:
        return _again(request, scope, str(error))
    by_name = reverse("library-import-by-name", query={"name": name})
    if request.FILES or request.POST.get("text", "").strip():
        response = imports.start(request)
        if not (name and isinstance(response, HttpResponseRedirect)):
            return response
        if "find" in request.POST:
            _offer(request, preview=response.url)
            return redirect(by_name)
        _offer(request, by_name=by_name, name=name)
        return response
    if name or "find" in request.POST:
        return redirect(by_name)
    return redirect("home") if scope.subjects else _again(request, scope, NOTHING_GIVEN)


def _offer(request: HttpRequest, **context: str) -> None:
    """The button that she pressed decides what comes first, and this links to the other."""
    messages.info(request, render_to_string("library/_also_waiting.html", context))


def _again(request: HttpRequest, scope: Scope, refusal: str) -> HttpResponse:
    typed = {"import_text": request.POST.get("text", ""), "author_name": request.POST.get("name", "")}
    if request.FILES:
        typed["import_refusal"] = "Choose your file again."
    context = {"fields": picker_fields(scope.subjects), "refusal": refusal, **typed}
    return render(request, "home/welcome.html", context, status=400)
