from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from peerrev.labs.cards.filling import filled
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.models import Membership

register = template.Library()


@register.simple_block_tag
def with_labs(content: SafeString, request: HttpRequest) -> SafeString:
    """Goes once round a page's content, so that its cards cost one query between them."""
    return filled(content, request)


@register.inclusion_tag("labs/cards/_picks.html")
def lab_picks(member: Membership) -> dict[str, object]:
    return {"picks": LabPicks(member.lab)}
