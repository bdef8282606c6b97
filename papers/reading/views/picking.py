"""Picking several categories at once: to watch them, or to read them as one listing."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.users import signed_in
from papers.caching import cache_for_visitors
from papers.reading import watches
from papers.reading.picker import picked, picker_fields
from papers.scopes import Scope, UnknownSubject

NONE_TICKED = "Tick at least one category."


@login_required
@require_http_methods(["GET", "POST"])
def pick_categories(request: HttpRequest) -> HttpResponse:
    user, refusal = signed_in(request), ""
    scope = shown = Scope(tuple(watches.watched_subjects(user)))
    if request.method == "POST":
        try:
            if "shown" in request.POST:
                shown = picked(request.POST, "shown")
            scope = picked(request.POST)
            if scope.subjects or watches.watches_of(user):
                watches.change_subjects(user=user, before=shown.subjects, after=scope.subjects)
                return redirect("home")
            refusal = NONE_TICKED
        except (UnknownSubject, watches.CannotWatch) as error:
            refusal = str(error)
    return _picker(request, "reading/categories.html", scope, refusal, shown)


@require_safe
@cache_for_visitors
def combine(request: HttpRequest) -> HttpResponse:
    try:
        scope, refusal = picked(request.GET), ""
    except UnknownSubject as error:
        scope, refusal = Scope(), str(error)
    if "read" in request.GET and not refusal:
        if scope.subjects:
            return redirect(scope.url())
        refusal = NONE_TICKED
    return _picker(request, "reading/combine.html", scope, refusal)


def _picker(
    request: HttpRequest, template: str, scope: Scope, refusal: str, shown: Scope | None = None
) -> HttpResponse:
    context = {"fields": picker_fields(scope.subjects), "refusal": refusal, "shown": shown}
    return render(request, template, context, status=400 if refusal else 200)
