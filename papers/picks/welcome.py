"""The welcome's one form. Whichever button is pressed, both her categories and her papers are taken."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.users import signed_in
from papers.library.views import imports
from papers.reading import watches
from papers.reading.picker import picked, picker_fields
from papers.scopes import Scope, UnknownSubject
from peerrev.core.redirects import post_only

NOTHING_GIVEN = "Tick at least one category, or bring some papers."


@login_required
@post_only("home")
def begin(request: HttpRequest) -> HttpResponse:
    scope, name = Scope(), request.POST.get("name", "").strip()
    try:
        scope = picked(request.POST)
        watches.watch_subjects(user=signed_in(request), subjects=scope.subjects)
    except (UnknownSubject, watches.CannotWatch) as error:
        return _again(request, scope, str(error))
    if request.FILES or request.POST.get("text", "").strip():
        return imports.start(request)
    if name:
        return redirect(reverse("library-import-by-name", query={"name": name}))
    return redirect("home") if scope.subjects else _again(request, scope, NOTHING_GIVEN)


def _again(request: HttpRequest, scope: Scope, refusal: str) -> HttpResponse:
    typed = {"import_text": request.POST.get("text", ""), "author_name": request.POST.get("name", "")}
    context = {"fields": picker_fields(scope.subjects), "refusal": refusal, **typed}
    return render(request, "home/welcome.html", context, status=400)
