"""The part of a card that is the same for every reader."""

from django.template.loader import render_to_string

from papers import taxonomy
from papers.caching import remember
from papers.display import bylines
from papers.edition import Topic
from papers.listings import Card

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


def card_body(card: Card) -> str:
    """Kept under all that it shows, so that a change to one paper expires no other's card."""
    columns = (getattr(card.paper, name) for name in CARD_COLUMNS)
    shown = tuple(tuple(value) if isinstance(value, list) else value for value in columns)
    key = ("card", shown, card.category, card.kind)
    return remember(key, lambda: _render(card), weight=2, depends_on=[Topic.WORDS])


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
