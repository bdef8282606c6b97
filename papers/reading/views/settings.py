"""The page of reading settings. A visitor sees only those that the browser keeps."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from papers.reading import watches
from papers.reading.forms import AuthorWatchForm, FiltersForm, SearchWatchForm, SettingsForm
from papers.reading.unread import Reader
from peerrev.core.refusals import Refusal


@require_http_methods(["GET", "POST"])
def reading_settings(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "reading/settings.html")
    reader = Reader.of(request)
    shown: dict[str, SettingsForm] = {
        "search": SearchWatchForm(),
        "author": AuthorWatchForm(),
        "filters": FiltersForm(
            initial=model_to_dict(reader.filters) | {"mutes": "\n".join(reader.filters.mutes)}
        ),
    }
    if request.method == "POST":
        name = request.POST.get("form", "")
        if name not in shown:
            _change_watch(request, reader)
            return redirect(reverse("reading-settings", fragment="watches"))
        form = shown[name] = type(shown[name])(request.POST)
        if form.is_valid():
            try:
                messages.success(request, form.save(reader.user))
                return redirect("reading-settings")
            except Refusal as refusal:
                form.add_error(form.refused_field, str(refusal))
    return render(request, "reading/settings.html", {"forms": shown, "watches": reader.watches})


def _change_watch(request: HttpRequest, reader: Reader) -> None:
    for watch in reader.watches:
        if request.POST.get("unwatch") == str(watch.id):
            watches.unwatch(watch=watch)
        elif request.POST.get("up") == str(watch.id):
            watches.move_up(watch=watch)
