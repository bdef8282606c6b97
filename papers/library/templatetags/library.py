"""Cards and Save buttons, which show what their reader has saved."""

from typing import Any
from urllib.parse import quote

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.safestring import SafeString

from accounts.models import User
from papers.display.cards import remembered_card
from papers.library.models import SavedPaper
from papers.library.queries import find_saved
from papers.listings import Card
from papers.models import Paper
from papers.templatetags.papers import first_shows
from peerrev.core.per_request import once_a_request

register = template.Library()


@register.simple_tag(takes_context=True)
def render_card(context: Any, card: Card, name: str = "", *, self_contained: bool = False) -> SafeString:
    """A template that is self-contained reads nothing of the page but its card, and so can be cached."""
    state = {"is_first": first_shows(context.request, card.paper.id), **_saving(context.request, card.paper)}
    if self_contained or not name:
        return remembered_card(card, name or "papers/_card.html", state)
    with context.push(state, card=card, paper=card.paper):
        return SafeString(context.template.engine.get_template(name).render(context))


@register.inclusion_tag("papers/_cite_and_save.html", takes_context=True)
def cite_and_save(context: Any, paper: Paper) -> dict[str, Any]:
    return {"paper": paper, **_saving(context.request, paper)}


@register.inclusion_tag("papers/_save_form.html", takes_context=True)
def save_form(context: Any) -> dict[str, Any]:
    return {"request": context.request, "user": context.request.user, "save_next": context.get("save_next")}


@register.simple_tag
def saved_by(user: User | AnonymousUser, paper: Paper) -> SavedPaper | None:
    return find_saved(user, paper) if isinstance(user, User) else None


def _saving(request: HttpRequest, paper: Paper) -> dict[str, Any]:
    if request.user.is_authenticated:
        return {"is_saved": paper.id in _saved_keys(request)}
    return {"visitors_way_back": _way_back(request)}


@once_a_request
def _saved_keys(request: HttpRequest) -> set[int]:
    return set(SavedPaper.objects.filter(user=request.user.pk).values_list("paper_id", flat=True))


@once_a_request
def _way_back(request: HttpRequest) -> str:
    return quote(request.get_full_path())
