from typing import Any

from django import template
from django.conf import settings
from django.template import Context

from market.models import Call
from papers.caching import remember
from peerrev.sample import listings

register = template.Library()


@register.simple_tag(takes_context=True)
def sample_edition(context: Context) -> dict[str, Any] | None:
    if not settings.SAMPLE:
        return None
    published = remember("sample listings", listings.count_published)
    player = getattr(context.get("user"), "pk", None)
    return {
        "next": published + 1,
        "left": max(listings.LISTINGS - published, 0),
        "has_call": player and Call.objects.open().filter(player=player).exists(),
    }
