from typing import Any

from django import template
from django.conf import settings

from papers.caching import remember
from peerrev.sample import listings

register = template.Library()


@register.simple_tag
def sample_edition() -> dict[str, Any] | None:
    if not settings.SAMPLE:
        return None
    upcoming = remember("next sample listing", listings.next_listing)
    return {"next": upcoming, "left": listings.LISTINGS - upcoming + 1 if upcoming else 0}
