from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import Any, Protocol

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from papers import bylines, taxonomy
from papers.caching import remember
from papers.listings import Card
from papers.scopes import Scope

register = template.Library()
register.filter(bylines.byline)
register.filter(taxonomy.subject)

AUTHORS_SENT_WITH_A_CARD = 40
_END_OF_CARD = "</article>"


class HasCards(Protocol):
    @property
    def cards(self) -> Sequence[Card]: ...


@register.filter
def day_name(day: date) -> str:
    """Friday 2 October, with the year when it is not this one."""
    return _with_year(f"{day:%A} {day.day} {day:%B}", day)


@register.filter
def short_day(day: date) -> str:
    return _with_year(f"{day:%a} {day.day} {day:%b}", day)


def _with_year(name: str, day: date) -> str:
    return name if day.year == timezone.localdate().year else f"{name} {day.year}"


@register.simple_tag
def is_sample() -> bool:
    return bool(settings.SAMPLE)


@register.simple_tag
def same_for_all(template_name: str) -> SafeString:
    """An include that is given no context, and so is rendered once."""
    key = ("template", template_name, timezone.localdate())
    return mark_safe(remember(key, lambda: render_to_string(template_name)))


def card_body(card: Card) -> str:
    """The part of a card that is the same for every reader."""
    return remember(("card", card.paper.id, card.category, card.kind), lambda: _card_body(card))


def _card_body(card: Card) -> str:
    author_count = len(card.paper.authors)
    context = {
        "card": card,
        "paper": card.paper,
        "byline_is_cut": author_count > bylines.NAMES_SHOWN,
        "authors_on_demand": author_count > AUTHORS_SENT_WITH_A_CARD,
    }
    return render_to_string("papers/_card_body.html", context)


@register.simple_tag(takes_context=True)
def with_cards(context: template.Context, sections: Sequence[HasCards]) -> list[tuple[HasCards, SafeString]]:
    """Each section with its cards' HTML. Rendering all at once looks up the reader's holdings only once."""
    assert context.template
    with context.push(cards=[card for section in sections for card in section.cards]):
        html = context.template.engine.get_template("papers/_cards.html").render(context)
    *pieces, shared_by_all = html.split(_END_OF_CARD)  # text cannot hold it, as its `<` is escaped
    articles = [piece + _END_OF_CARD for piece in pieces]
    if articles:
        articles[-1] += shared_by_all  # such as the form that the Save buttons submit
    left = iter(articles)
    return [(section, mark_safe("".join(islice(left, len(section.cards))))) for section in sections]


@register.simple_tag
def subject_pickers(scope: Scope) -> SafeString:
    return mark_safe(
        remember(("pickers", scope.code), lambda: render_to_string("papers/_pickers.html", _pickers(scope)))
    )


def _pickers(scope: Scope) -> dict[str, Any]:
    codes = {subject.field for subject in scope.subjects}
    field = taxonomy.FIELDS.get(codes.pop()) if len(codes) == 1 else None
    within = [
        subject
        for subject in [*taxonomy.ARCHIVES.values(), *taxonomy.CATEGORIES.values()]
        # Most fields are a single archive, which needs no line of its own.
        if field and subject.categories < field.categories
    ]
    return {
        "scope": scope,
        "fields": taxonomy.FIELDS.values(),
        "field": field,
        "is_whole_field": field is not None and scope.categories == field.categories,
        "archives": [subject for subject in within if subject.code in taxonomy.ARCHIVES],
        "categories": sorted(
            (subject for subject in within if subject.code in taxonomy.CATEGORIES),
            key=lambda subject: (subject.code.partition(".")[0], subject.name),  # an archive's stay together
        ),
    }
