"""The front page, which explains the site to a visitor with today's papers and one of their words."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from market.models import Word
from market.words.history import Path, recent_path
from market.words.vocabulary import current_matcher
from papers import taxonomy
from papers.caching import PAGE_WEIGHT, cache_for_visitors, remember
from papers.edition import Topic
from papers.listings import Card, listing_page
from papers.scopes import Scope

PAPERS_SHOWN = 3
OPENING = 250  # characters of an abstract that show before it is opened


@dataclass(frozen=True)
class Showcase:
    cards: list[Card]
    word: Word | None  # from the first card
    path: Path


@cache_for_visitors
def front_page(request: HttpRequest) -> HttpResponse:
    showcase = remember(
        "showcase", _showcase, weight=PAGE_WEIGHT, depends_on=[Topic.PAPERS, Topic.WORDS, Topic.MARKET]
    )
    return render(request, "home/front.html", {"showcase": showcase, "fields": taxonomy.FIELDS.values()})


def _showcase() -> Showcase:
    """The newest papers of different fields, first those with a highlight in sight."""
    matcher = current_matcher()
    latest = listing_page(Scope()).cards
    latest = [card for card in latest if card.day == latest[0].day]
    words = {card.paper.id: matcher.words_in(card.paper.abstract_html[:OPENING]) for card in latest}
    latest.sort(key=lambda card: not words[card.paper.id])
    first_of_field = {taxonomy.subject(card.category).field: card for card in reversed(latest)}
    cards = sorted(latest, key=lambda card: card not in first_of_field.values())[:PAPERS_SHOWN]
    in_sight = Word.objects.filter(slug__in=words[cards[0].paper.id] if cards else [])
    word = max(in_sight, key=lambda word: word.price, default=None)
    return Showcase(cards, word, recent_path(word) if word else Path())
