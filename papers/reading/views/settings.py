"""The page of reading settings. A visitor sees only those that the browser keeps."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.users import signed_in
from papers.reading import watches
from papers.reading.forms import AuthorWatchForm, FiltersForm, SearchWatchForm, SettingsForm
from peerrev.core.redirects import post_only, redirect_back
from peerrev.core.refusals import Refusal

FORMS: dict[str, type[SettingsForm]] = {
    "author": AuthorWatchForm,
    "search": SearchWatchForm,
    "filters": FiltersForm,
}


@require_http_methods(["GET", "POST"])
def reading_settings(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "reading/settings.html")
    user = request.user
    unfinished = _press(request, user) if request.method == "POST" else {}
    if request.method == "POST" and not unfinished:
        return redirect(reverse("reading-settings", fragment=None if "form" in request.POST else "watches"))
    forms = {
        "search": SearchWatchForm(),
        "author": AuthorWatchForm(),
        "filters": FiltersForm.showing(watches.filters_of(user)),
    }
    watched = watches.watches_of(user)
    context = {"forms": forms | unfinished, "watches": list(zip(watched, [None, *watched], strict=False))}
    return render(request, "reading/settings.html", context)


@login_required
@post_only("home")
def choose_layout(request: HttpRequest) -> HttpResponse:
    chosen = {name: request.POST[name] == "on" for name in ("best_first", "compact") if name in request.POST}
    watches.set_layout(user=signed_in(request), **chosen)
    return redirect_back(request)


def _press(request: HttpRequest, user: User) -> dict[str, SettingsForm]:
    """Does what the button says. Returns the forms that were refused, or typed in and not sent."""
    _change_watch(request, user)
    pressed = request.POST.get("form")
    unfinished = {}
    for name, form_class in FORMS.items():
        form = form_class(request.POST)
        # Enter, in either field of one line, presses a hidden button that stands for both.
        if pressed == name or (pressed == "enter" and name != "filters" and form.is_edited):
            if not _save(request, user, form):
                unfinished[name] = form
        elif form.is_edited:
            unfinished[name] = form.unsent()
            if name == "filters":
                messages.info(request, "Your changes to the filters are still below, and not saved yet.")
    return unfinished


def _save(request: HttpRequest, user: User, form: SettingsForm) -> bool:
    if form.is_valid():
        try:
            messages.success(request, form.save(user))
        except Refusal as refusal:
            form.add_error(form.refused_field, str(refusal))
    return not form.errors


def _change_watch(request: HttpRequest, user: User) -> None:
    by_id = {str(watch.id): watch for watch in watches.watches_of(user)}
    moved, _, above = request.POST.get("up", "").partition(" ")
    if watch := by_id.get(request.POST.get("unwatch", "")):
        watches.unwatch(watch=watch)
    elif moved in by_id and above in by_id:
        watches.move_above(watch=by_id[moved], other=by_id[above])
    elif moved in by_id and not above:
        watches.move_up(watch=by_id[moved])
    elif moved:
        messages.info(request, "Your watches had changed since that page was made, so nothing was moved.")
