"""What a page needs to know of its reader's library."""

from typing import Any
from urllib.parse import quote

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import User
from papers.library.models import SavedPaper
from papers.library.queries import find_saved
from papers.models import Paper
from peerrev.core.per_request import once_a_request

register = template.Library()


@register.filter
def is_saved(paper: Paper, request: HttpRequest) -> bool:
    return paper.id in _saved_keys(request)


@once_a_request
def _saved_keys(request: HttpRequest) -> set[int]:
    return set(SavedPaper.objects.filter(user=request.user.pk).values_list("paper_id", flat=True))


@register.filter
def way_back(request: HttpRequest) -> str:
    """This page's address, as the value of `?next=`."""
    return quote(request.get_full_path())


@register.simple_tag
def saved_by(user: User | AnonymousUser, paper: Paper) -> SavedPaper | None:
    return find_saved(user, paper) if isinstance(user, User) else None


@register.inclusion_tag("papers/_cite_and_save.html", takes_context=True)
def cite_and_save(context: Any, paper: Paper) -> dict[str, Any]:
    return {"paper": paper, "request": context.request, "user": context.request.user}


@register.inclusion_tag("papers/_save_form.html", takes_context=True)
def save_form(context: Any) -> dict[str, Any]:
    return {"request": context.request, "user": context.request.user}
