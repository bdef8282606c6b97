"""What a reader's own card adds to the cached body: Cite and Save. A template for each would be slow."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from papers.display.addresses import paper_address
from papers.display.cards import card_body
from papers.library.models import SavedPaper
from papers.library.queries import find_saved
from papers.listings import Card
from papers.models import Paper
from peerrev.core import sql
from peerrev.core.per_request import once_a_request

register = template.Library()


@dataclass
class _PageState:
    """Shared by all the lists of cards on one page."""

    saved: set[int] | None  # None for a visitor
    back: str
    anchored: set[int] = field(default_factory=set)
    has_form: bool = False


@once_a_request
def _state(request: HttpRequest) -> _PageState:
    user, query = request.user, "SELECT paper_id FROM library_savedpaper WHERE user_id = %s"
    saved = {key for (key,) in sql.rows(query, user.pk)} if isinstance(user, User) else None
    return _PageState(saved, quote(request.get_full_path()))


@register.simple_tag(takes_context=True)
def card_list(context: Any, cards: Iterable[Card]) -> SafeString:
    return SafeString("".join([f"{open_card(context, card)}</article>\n" for card in cards]))


@register.simple_tag(takes_context=True)
def open_card(context: Any, card: Card) -> SafeString:
    """All of a card but its closing tag. A stored id, and so its address, has no character to escape."""
    paper, anchored = card.paper, _state(context.request).anchored
    # Where a reader comes back to after saving. A paper may be on a page twice, but an id may not.
    anchor = "" if paper.id in anchored else f' id="paper-{paper.arxiv_id}"'
    anchored.add(paper.id)
    pdf = f'<a data-action="pdf" href="{address}">PDF</a>' if (address := paper.pdf_url) else ""
    return SafeString(
        f'\n<article class="card" data-paper="{paper.arxiv_id}"{anchor}>\n{card_body(card)}\n'
        f'<div class="card-links">{pdf}{cite_and_save(context, paper)}</div>{save_form(context)}\n'
    )


@register.simple_tag(takes_context=True)
def cite_and_save(context: Any, paper: Paper) -> SafeString:
    state = _state(context.request)
    is_saved = paper.id in (state.saved or ())
    address = paper_address("paper-unsave" if is_saved else "paper-save", paper.arxiv_id)
    if state.saved is None:
        save = f'<a data-action="save" rel="nofollow" href="{address}?next={state.back}">Save</a>'
    else:
        save = f'<button data-action="save" form="save-form" formaction="{address}" aria-pressed='
        save += '"true">Saved</button>' if is_saved else '"false">Save</button>'
    bibtex = paper_address("paper-bibtex", paper.arxiv_id)
    return SafeString(f'<a data-action="cite" rel="nofollow" href="{bibtex}">Cite</a>{save}')


@register.simple_tag(takes_context=True)
def save_form(context: Any) -> SafeString:
    """The one form that all of a page's Save buttons submit."""
    request = context.request
    state = _state(request)
    if state.saved is None or state.has_form:
        return SafeString()
    state.has_form = True
    return format_html(
        '<form id="save-form" method="post" hidden><input type="hidden" name="next" value="{}">'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"></form>',
        request.get_full_path(),
        context["csrf_token"],
    )


@register.simple_tag
def saved_by(user: User | AnonymousUser, paper: Paper) -> SavedPaper | None:
    return find_saved(user, paper) if isinstance(user, User) else None
