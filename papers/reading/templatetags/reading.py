from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from papers import taxonomy
from papers.reading import watches
from papers.reading.models import Watch
from papers.scopes import Scope

register = template.Library()


@register.simple_tag
def watched_subjects(user: User | AnonymousUser) -> list[taxonomy.Subject]:
    return watches.watched_subjects(user) if isinstance(user, User) else []


@register.simple_tag
def watches_all(user: User, scope: Scope) -> bool:
    return set(scope.subjects) <= set(watches.watched_subjects(user))


@register.simple_tag
def watches_search(user: User, query: str) -> bool:
    return Watch.objects.filter(user=user, kind=Watch.Kind.SEARCH, value=watches.tidy_search(query)).exists()


@register.filter
def names_one_author(query: str) -> bool:
    return Watch(kind=Watch.Kind.SEARCH, value=watches.tidy_search(query)).author is not None
