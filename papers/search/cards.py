"""The cards of a results page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from papers.display.cards import CARD_COLUMNS
from papers.listings import Card
from papers.models import Paper
from papers.records import Kind
from papers.search.conditions import Phrase
from papers.search.documents import IN_NOTES
from papers.search.marking import mark
from papers.search.query import Query
from papers.typesetting import typeset

COLUMNS = (*CARD_COLUMNS, "title_text", "search_text", "comments", "journal_ref", "doi")


@dataclass(frozen=True)
class ResultCard(Card):
    matching_notes: tuple[SafeString, ...] = ()  # other cards show none, but a result must say why it is one
    is_only_near: bool = False  # among papers that do match


def result_card(paper: Paper, query: Query, *, is_only_near: bool = False) -> ResultCard:
    notes = _matching_notes(paper, query.sought.in_notes)
    return ResultCard(paper, paper.day, paper.primary_category, Kind.NEW, notes, is_only_near)


def _matching_notes(paper: Paper, phrases: list[Phrase]) -> tuple[SafeString, ...]:
    padded = f" {paper.search_text}"
    found = [phrase for phrase in phrases if f" {IN_NOTES}{phrase.tokens[0]}" in padded]
    if not found:
        return ()
    # A name is indexed apart from its year, but stands joined to it: ICLR2026.
    found += [Phrase((f"{phrase.tokens[0]}{ending}20",), True) for phrase in found for ending in ("", "s")]
    notes = (typeset(note, links=False).html for note in (paper.comments, paper.journal_ref, paper.doi))
    return tuple(mark_safe(marked) for html in notes if (marked := mark(html, found)) != html)
