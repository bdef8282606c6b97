"""Cards and Save buttons, which show what their reader has saved."""

from collections.abc import Iterable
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
from peerrev.core import sql
from peerrev.core.per_request import once_a_request

register = template.Library()


@register.simple_tag(takes_context=True)
def render_cards(
    context: Any, cards: Iterable[Card], name: str = "", *, self_contained: bool = False
) -> SafeString:
    return SafeString(
        "".join(render_card(context, card, name, self_contained=self_contained) for card in cards)
    )


@register.simple_tag(takes_context=True)
def render_card(context: Any, card: Card, name: str = "", *, self_contained: bool = False) -> SafeString:
    """A template that is self-contained reads nothing of the page but its card, and so can be cached."""
    request = context.request
    state = {"is_first": first_shows(request, card.paper.id), **_saving_state(request, card.paper)}
    if self_contained or not name:
        return remembered_card(card, name or "papers/_card.html", state)
    with context.push(state, card=card, paper=card.paper):
        return SafeString(context.template.engine.get_template(name).render(context))


@register.inclusion_tag("papers/_cite_and_save.html", takes_context=True)
def cite_and_save(context: Any, paper: Paper) -> dict[str, Any]:
    return {"paper": paper, **_saving_state(context.request, paper)}


@register.inclusion_tag("papers/_save_form.html", takes_context=True)
def save_form(context: Any) -> dict[str, Any]:
    return {"request": context.request, "user": context.request.user, "save_next": context.get("save_next")}


@register.simple_tag
def saved_by(user: User | AnonymousUser, paper: Paper) -> SavedPaper | None:
    return find_saved(user, paper) if isinstance(user, User) else None


def _saving_state(request: HttpRequest, paper: Paper) -> dict[str, Any]:
    return {"is_saved": paper.id in _saved_keys(request), "visitors_way_back": _visitors_way_back(request)}


@once_a_request
def _saved_keys(request: HttpRequest) -> set[int]:
    if not request.user.is_authenticated:
        return set()
    query = "SELECT paper_id FROM library_savedpaper WHERE user_id = %s"
    return {key for (key,) in sql.rows(query, request.user.pk)}


@once_a_request
def _visitors_way_back(request: HttpRequest) -> str:
    return "" if request.user.is_authenticated else quote(request.get_full_path())
