from django import template

from papers.arxiv import days, status
from papers.caching import remember

register = template.Library()


@register.simple_tag
def freshness() -> status.Freshness:
    return remember(("freshness", days.today()), status.freshness)
