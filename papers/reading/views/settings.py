"""The page of reading settings. A visitor sees only those that the browser keeps."""

import re

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.refusals import Refusal
from papers.reading import watches
from papers.reading.forms import AuthorWatchForm, FiltersForm, SearchWatchForm
from papers.reading.unread import Reader
from papers.search import papers_matching

_TERM = re.compile(r'(?:"[^"\n]*"|[^,;\n])+')  # a comma between quotation marks parts nothing


@require_http_methods(["GET", "POST"])
def reading_settings(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "reading/settings.html")
    reader = Reader.of(request)
    shown: dict[str, forms.Form] = {
        "search": SearchWatchForm(),
        "author": AuthorWatchForm(),
        "filters": FiltersForm(initial=vars(reader.filters) | {"mutes": "\n".join(reader.filters.mutes)}),
    }
    if request.method == "POST":
        name = request.POST.get("form", "")
        if name not in shown:
            _change_watch(request, reader)
            return redirect(reverse("reading-settings", fragment="watches"))
        form = shown[name] = type(shown[name])(request.POST)
        if form.is_valid() and (done := _save(form, reader.user)):
            messages.success(request, done)
            return redirect("reading-settings")
    return render(request, "reading/settings.html", {"forms": shown, "watches": reader.watches})


def _change_watch(request: HttpRequest, reader: Reader) -> None:
    for watch in reader.watches:
        if request.POST.get("unwatch") == str(watch.id):
            watches.unwatch(watch=watch)
        elif request.POST.get("up") == str(watch.id):
            watches.move_up(watch=watch)


def _save(form: forms.Form, user: User) -> str | None:
    """Says what was done, or leaves the refusal beside the form's text field."""
    data = form.cleaned_data
    try:
        if isinstance(form, FiltersForm):
            watches.set_filters(
                user=user,
                cross_lists=data["cross_lists"],
                replacements=data["replacements"],
                mutes=_TERM.findall(data["mutes"]),
            )
            return "Your filters are saved."
        if isinstance(form, AuthorWatchForm):
            watches.watch_author(user=user, name=data["name"])
            done = f"Papers by {data['name']} will appear in Your papers."
            return done + _warning_if_none(f'author:"{data["name"]}"')
        watches.watch_search(user=user, query=data["query"])
        return "Papers that match that search will appear in Your papers." + _warning_if_none(data["query"])
    except Refusal as refusal:
        form.add_error(list(form.fields)[-1], str(refusal))
        return None


def _warning_if_none(query: str) -> str:
    return "" if papers_matching(query).exists() else " There are none here so far, so check the spelling."
