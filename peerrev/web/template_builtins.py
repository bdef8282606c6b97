"""`{% url %}`, which here works out an address without arguments only once. A page has some twenty."""

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token

register = template.Library()


class _FixedAddress(template.Node):
    def __init__(self, node: template.Node) -> None:
        self._node, self._address = node, ""

    def render(self, context: template.Context) -> str:
        self._address = self._address or self._node.render(context)
        return self._address


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    _, name, *rest = token.split_contents()
    return _FixedAddress(node) if name[0] in "'\"" and "|" not in name and not rest else node
