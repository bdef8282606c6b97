from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from papers import taxonomy
from papers.addresses import paper_address
from papers.caching import remember
from papers.display import bylines, cards, day_names
from papers.scopes import Scope
from peerrev.core.per_request import once_a_request

register = template.Library()
register.filter(bylines.byline)
register.filter(cards.card_body)
register.filter(day_names.day_name)
register.filter(day_names.short_day)
register.filter(paper_address)
register.filter(taxonomy.subject)


@register.filter
def first_shows(request: HttpRequest, name: Hashable) -> bool:
    """True once a page for each name. A paper may be on a page twice, but an element's id may not."""
    shown = _shown(request)
    is_first = name not in shown
    shown.add(name)
    return is_first


@once_a_request
def _shown(request: HttpRequest) -> set[Hashable]:
    return set()


@register.simple_tag
def is_sample() -> bool:
    return bool(settings.SAMPLE)


@register.simple_tag
def unchanging(template_name: str) -> SafeString:
    """An include that depends on nothing, not even the database, and so is rendered once."""
    return (render_to_string if settings.DEBUG else _rendered_once)(template_name)


_rendered_once = cache(render_to_string)


@register.simple_tag
def same_for_all(template_name: str) -> SafeString:
    """An include that depends on no reader, and so is rendered once until anything changes."""
    key = ("template", template_name, timezone.localdate())
    return mark_safe(remember(key, lambda: render_to_string(template_name)))


@register.simple_tag
def subject_pickers(scope: Scope) -> SafeString:
    return _rendered_pickers(scope)


@lru_cache(maxsize=512)  # they follow from the taxonomy alone
def _rendered_pickers(scope: Scope) -> SafeString:
    return render_to_string("papers/_pickers.html", _pickers(scope))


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
