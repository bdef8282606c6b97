from django import template
from django.http import HttpRequest

from papers.reading.models import Watch
from papers.reading.unread import Reader
from papers.reading.watches import tidy_search
from papers.scopes import Scope

register = template.Library()


@register.simple_tag
def unread_by_watch(request: HttpRequest) -> list[tuple[Watch, int]]:
    return Reader.of(request).unread_by_watch()


@register.simple_tag
def watches_all(request: HttpRequest, scope: Scope) -> bool:
    return set(scope.subjects) <= {watch.subject for watch in Reader.of(request).watches}


@register.simple_tag
def watches_search(request: HttpRequest, query: str) -> bool:
    return tidy_search(query) in {watch.value for watch in Reader.of(request).watches if not watch.subject}


@register.filter
def names_one_author(query: str) -> bool:
    return Watch(kind=Watch.Kind.SEARCH, value=tidy_search(query)).author is not None
