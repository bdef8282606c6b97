import re
from collections.abc import Sequence
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from papers.display.bylines import NAMES_SHOWN
from papers.listings import Card
from papers.models import Paper
from papers.search.conditions import Phrase
from papers.search.marking import mark, name_matches
from papers.search.names import author_query
from papers.search.query import Query

register = template.Library()

# The parts of a rendered card. A paper's text cannot pose as one, since its `<` is escaped.
_CARD = re.compile(r'<article\b[^>]*\sdata-paper="([^"]+)"(?:[^<]++|<(?!/article>))*+</article>')
_PART = re.compile(r'(<h3\b[^>]*>|<p class="(label|byline|abstract)\b[^>]*>)((?:[^<]++|<(?!/h3>|/p>))*+)')
MOST_NAMES_ADDED = 5


@register.filter
def author_url(name: str) -> str:
    return f"{reverse('search')}?{urlencode({'q': author_query(name)})}"


@register.simple_block_tag
def as_results(content: SafeString, cards: Sequence[Card], query: Query) -> SafeString:
    """Mark the matches in cached cards, and date each, since results stand under no day's heading."""
    papers, sought = {card.paper.arxiv_id: card.paper for card in cards}, query.sought

    def redo(part: re.Match[str], paper: Paper) -> str:
        opening, kind, inner = part.groups()
        if kind == "label":
            return f"{opening}{inner} · {paper.day.day} {paper.day:%B %Y}" if paper.day else part[0]
        if kind == "byline":
            return opening + _marked_byline(inner, paper, sought.in_names)
        return opening + mark(inner, sought.in_abstract if kind == "abstract" else sought.in_title)

    def redo_card(card: re.Match[str]) -> str:
        return _PART.sub(lambda part: redo(part, papers[card[1]]), card[0])

    return mark_safe(_CARD.sub(redo_card, content))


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
