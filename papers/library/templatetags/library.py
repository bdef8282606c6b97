"""Cards and Save buttons, which show what their reader has saved."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import User
from papers.caching import remember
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
    is_first = first_shows(context.request, card.paper.id)
    state = {"is_first": is_first, "cite_and_save": cite_and_save(context, card.paper)}
    if self_contained or not name:
        return remembered_card(card, name or "papers/_card.html", state)
    with context.push(state, card=card, paper=card.paper):
        return SafeString(context.template.engine.get_template(name).render(context))


@register.simple_tag(takes_context=True)
def cite_and_save(context: Any, paper: Paper) -> SafeString:
    saved, way_back = _saved_keys(context.request), _visitors_way_back(context.request)
    is_saved = paper.id in saved

    def render() -> SafeString:
        shown = {
            "bibtex": reverse("paper-bibtex", args=[paper.arxiv_id]),
            "action": reverse("paper-unsave" if is_saved else "paper-save", args=[paper.arxiv_id]),
            "is_saved": is_saved,
            "visitors_way_back": way_back,
        }
        return render_to_string("papers/_cite_and_save.html", shown)

    return remember(("cite and save", paper.id, is_saved, way_back), render, depends_on=[])


@register.inclusion_tag("papers/_save_form.html", takes_context=True)
def save_form(context: Any) -> dict[str, Any]:
    return {"request": context.request, "user": context.request.user, "save_next": context.get("save_next")}


@register.simple_tag
def saved_by(user: User | AnonymousUser, paper: Paper) -> SavedPaper | None:
    return find_saved(user, paper) if isinstance(user, User) else None


@once_a_request
def _saved_keys(request: HttpRequest) -> set[int]:
    if not request.user.is_authenticated:
        return set()
    query = "SELECT paper_id FROM library_savedpaper WHERE user_id = %s"
    return {key for (key,) in sql.rows(query, request.user.pk)}


@once_a_request
def _visitors_way_back(request: HttpRequest) -> str:
    return "" if request.user.is_authenticated else quote(request.get_full_path())
