"""The library's page, and its exports."""

from collections.abc import Sequence
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.users import signed_in
from papers.library import exports
from papers.library.models import OwnEntry, SavedPaper
from papers.library.queries import Item, Selection, find_tag, hidden_in_library, own_entries_of
from papers.library.tagging import tag_counts, tag_name
from papers.listings import PAGE_SIZE, Card
from papers.search import InvalidQuery

TAGS_SHOWN = 8


@login_required
@require_safe
def library(request: HttpRequest) -> HttpResponse:
    user, query, tag = (
        signed_in(request),
        request.GET.get("q", "").strip(),
        tag_name(request.GET.get("tag", "")),
    )
    tags, hidden = tag_counts(user), hidden_in_library(user, tag=tag)
    context: dict[str, Any] = {
        "query": query,
        "tag_name": tag,
        "tag": find_tag(user, tag) if tag else None,
        "tags": tags[:TAGS_SHOWN],
        "tag_count": len(tags),
        "hidden_count": hidden.count(),
        "only_hidden": "hidden" in request.GET,
        "selected": urlencode({name: value for name, value in [("q", query), ("tag", tag)] if value}),
        "import_under_way": user.library_imports.filter(state="adding").first(),
    }
    try:
        found = (
            Selection(hidden, OwnEntry.objects.none()) if context["only_hidden"] else _shown(user, query, tag)
        )
    except InvalidQuery as refusal:
        return render(request, "library/library.html", context | {"refusal": refusal})
    page = Paginator(cast("Sequence[Item]", found), PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {"page": page, "rows": list(map(_row, page))}
    context["taggable"] = page.paginator.count - (0 if query else context["hidden_count"])
    context["fingerprint"] = Selection.of(user, query=query, tag=tag).fingerprint
    return render(request, "library/library.html", context)


@login_required
@require_safe
def export(request: HttpRequest, kind: str) -> HttpResponse:
    try:
        found = Selection.of(
            signed_in(request), query=request.GET.get("q", ""), tag=request.GET.get("tag", "")
        )
    except InvalidQuery:
        return library(request)  # which says what is wrong
    return exports.as_csv(found) if kind == "csv" else exports.as_bibtex(found)


def _shown(user: User, query: str, tag: str) -> Selection:
    """A hidden paper keeps its place, except in a search, which would tell what it says."""
    if query:
        return Selection.of(user, query=query, tag=tag)
    saved = SavedPaper.objects.filter(user=user)
    return Selection(saved.filter(tags__name=tag) if tag else saved, own_entries_of(user, tag=tag))


def _row(item: Item) -> tuple[Item, Card | None, OwnEntry | None]:
    if isinstance(item, OwnEntry):
        return item, None, item
    return item, None if item.paper.is_hidden else Card.of(item.paper), None
