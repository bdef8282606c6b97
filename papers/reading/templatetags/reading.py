from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from papers import taxonomy
from papers.reading import watches

register = template.Library()


@register.simple_tag
def watched_subjects(user: User | AnonymousUser) -> list[taxonomy.Subject]:
    return watches.watched_subjects(user) if isinstance(user, User) else []
