"""Rendered cards. Each is cached under all that it shows, so a change to one paper expires no other's."""

from collections.abc import Hashable
from datetime import date
from typing import Any, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from papers import taxonomy
from papers.caching import remember
from papers.display import bylines
from papers.edition import Topic
from papers.listings import Card
from papers.models import Paper
from papers.records import Kind

AUTHORS_SENT_WITH_A_CARD = 40
# All that a card shows, and a third of a paper's row. Reading any other column then costs a query.
CARD_COLUMNS = (
    "id",
    "arxiv_id",
    "title_html",
    "abstract_html",
    "authors",
    "categories",
    "day",
    "version",
    "is_withdrawn",
)
_PLAIN = {str, int, bool, date, type(None), Kind}


def card_body(card: Card) -> str:
    """The part that is the same for every reader."""
    key = ("card body", _columns_of(card.paper), card.category, card.kind)
    return remember(key, lambda: _render(card), weight=2, depends_on=[Topic.WORDS])


def remembered_card(card: Card, template_name: str, state: dict[str, Any]) -> SafeString:
    """The template sees only what the key holds, so one reader's card can never be another's by mistake."""
    return remember(
        ("card", template_name, _contents(card), *state.items()),
        lambda: render_to_string(template_name, {"card": card, "paper": card.paper, **state}),
        weight=2,
        depends_on=[Topic.WORDS],
    )


def _contents(value: Any) -> Hashable:
    """What a value holds, as a key. A paper itself would be equal to any other with its id."""
    if isinstance(value, Paper):
        return _columns_of(value)
    if isinstance(value, Card):
        value = list(vars(value).values())
    elif not isinstance(value, list | tuple):
        return cast(Hashable, value)
    return tuple([each if type(each) in _PLAIN else _contents(each) for each in value])


def _columns_of(paper: Paper) -> Hashable:
    """Those that a card may show. Worked out once, since a listing's papers are kept between requests."""
    held = vars(paper)
    if "_columns" not in held:
        held["_columns"] = _contents([getattr(paper, name) for name in CARD_COLUMNS])
    return cast(Hashable, held["_columns"])


def _render(card: Card) -> str:
    paper = card.paper
    context = {
        "paper": paper,
        "label": _label(card),
        "address": paper.get_absolute_url(),
        "has_maths": "<math" in paper.title_html or "<math" in paper.abstract_html,
        "all_authors": ", ".join(paper.authors),  # the `join` filter is slow
        "byline_is_cut": len(paper.authors) > bylines.NAMES_SHOWN,
        "authors_on_demand": len(paper.authors) > AUTHORS_SENT_WITH_A_CARD,
    }
    return render_to_string("papers/_card_body.html", context)


def _label(card: Card) -> str:
    parts = [taxonomy.subject(card.category).name]
    if card.category != card.paper.primary_category:
        parts.append(f"Cross-listed from {card.paper.primary_category}")
    if card.is_replacement:
        parts.append(f"Version {card.paper.version}")
    return " · ".join(parts)
