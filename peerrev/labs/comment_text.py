"""A comment as HTML. Formulas are typeset and addresses linked, and the rest stays as it was typed."""

import re

from papers.typesetting import typeset
from papers.typesetting.addresses import Address
from papers.typesetting.separation import GAP, Inset, Maths, separate
from papers.typesetting.source import escape

_BLANK_LINES = re.compile(r"\n(?:[ \t]*\n){2,}")


def as_html(text: str) -> str:
    prose, insets = separate(_BLANK_LINES.sub("\n\n", text))
    first, *rest = escape(prose).replace("\n", "<br/>").split(GAP)
    parts = [first]
    for inset, after in zip(insets.values(), rest, strict=True):
        if isinstance(inset, Maths) and inset.display:  # it breaks the line by itself
            parts[-1], after = parts[-1].removesuffix("<br/>"), after.removeprefix("<br/>")
        parts += [_set(inset), after]
    return "".join(parts)


def _set(inset: Inset) -> str:
    if isinstance(inset, Maths):
        return typeset(inset.typed).html
    if isinstance(inset, Address) and inset.is_web:
        return f'<a href="{escape(inset.text)}" rel="nofollow noreferrer">{escape(inset.text)}</a>'
    return escape(inset.text)
