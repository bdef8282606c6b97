import re
from collections.abc import Sequence
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from papers.display.bylines import NAMES_SHOWN
from papers.models import Paper
from papers.search.conditions import Phrase
from papers.search.documents import IN_NOTES
from papers.search.marking import mark, name_matches
from papers.search.names import author_query
from papers.search.query import Query
from papers.typesetting import typeset

register = template.Library()

# The parts of a card's cached body. A paper's text cannot pose as one, since its `<` is escaped.
_PART = re.compile(r'(<h3\b[^>]*>|<p class="(label|byline|abstract)\b[^>]*>)((?:[^<]++|<(?!/h3>|/p>))*+)')
MOST_NAMES_ADDED = 5


@register.filter
def author_url(name: str) -> str:
    return f"{reverse('search')}?{urlencode({'q': author_query(name)})}"


@register.simple_block_tag
def as_result(content: SafeString, paper: Paper, query: Query) -> SafeString:
    """Mark the matches in a card's body, and date it, since results stand under no day's heading."""

    def redo(part: re.Match[str]) -> str:
        opening, kind, inner = part.groups()
        if kind == "label":
            return f"{opening}{inner} · {paper.day.day} {paper.day:%B %Y}" if paper.day else part[0]
        if kind == "byline":
            return opening + _marked_byline(inner, paper, query.sought.in_names)
        return opening + mark(
            inner, query.sought.in_abstract if kind == "abstract" else query.sought.in_title
        )

    return mark_safe(_PART.sub(redo, content))


@register.simple_tag
def matching_notes(paper: Paper, query: Query) -> list[SafeString]:
    """A card does not show comments, references or DOIs, but a result should show why it is one."""
    if not paper.search_text.startswith(IN_NOTES) or not query.sought.in_notes:
        return []
    notes = (
        typeset(note, links=False).html for note in (paper.comments, paper.journal_ref, paper.doi) if note
    )
    # In a note, a name is indexed apart from its year, but stands joined to it: ICLR2026.
    phrases = query.sought.in_notes + [
        Phrase((f"{each.tokens[-1]}20",), True) for each in query.sought.in_notes
    ]
    return [mark_safe(marked) for html in notes if (marked := mark(html, phrases)) != html]


def _marked_byline(byline: str, paper: Paper, phrases: Sequence[Phrase]) -> str:
    """A matching author whom the byline leaves out is added to it."""
    phrases = [phrase for phrase in phrases if phrase.tokens[0] in paper.search_text]
    if not phrases:
        return byline
    matching = [name for name in paper.authors if name_matches(name, phrases)]
    shown = [name for name in matching if name in paper.authors[:NAMES_SHOWN]]
    if shown:
        names = "|".join(re.escape(escape(name)) for name in sorted(shown, key=len, reverse=True))
        byline = re.sub(rf"(^|, | and |>)({names})(?=$|, | and | et al\.|<)", r"\1<mark>\2</mark>", byline)
    added = [f"<mark>{escape(name)}</mark>" for name in dict.fromkeys(matching) if name not in shown]
    return f"{byline}, among them {', '.join(added[:MOST_NAMES_ADDED])}" if added else byline
