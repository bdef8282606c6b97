from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from peerrev.labs.cards.filling import filled

register = template.Library()


@register.simple_block_tag
def with_labs(content: SafeString, request: HttpRequest) -> SafeString:
    """Goes once round a page's content, so that its cards cost one query between them."""
    return filled(content, request)
