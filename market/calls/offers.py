"""Each listing's three calls for a reader: from what she reads, or else popular ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random
from zlib import crc32

from django.db.models import Count

from accounts.models import User
from market.calls.ideas import ideas
from market.calls.leanings import Leaning, leanings_of
from market.calls.quotes import Quote, quote_or_none
from market.models import Call, Word
from market.settlements.settling import latest_settlement
from papers.caching import remember
from papers.edition import Topic
from papers.reading.models import Filters
from papers.search.folding import stems
from papers.search.phrases import AbstractPhrase, read_phrase

OFFERS = 3
TURNS = 4  # each phrase has its turn at one listing in this many, so one morning differs from the last
OUT_OF_TURN = 0.08  # of its weight
MOST_TRIED = 30  # of each kind; a phrase's first quote after a listing searches the index
FEWEST_CALLERS = 3  # before a phrase is popular, so that no one player's call shows


@dataclass(frozen=True)
class Offer:
    quote: Quote
    reason: str


def offers_for(user: User | None) -> list[Offer]:
    """All can be called. None shares a word with another, repeats an open call of hers, or is muted."""
    latest = latest_settlement()
    if latest is None:
        return []
    unwanted = _unwanted(user) if user else []
    reader = sum(user.username.encode()) if user else 0  # so that colleagues' turns differ
    kinds = (_best_first(kind, latest.day.toordinal(), reader) for kind in _kinds(user))
    offers: list[Offer] = []
    taken: set[str] = set()
    for phrase, _, reason, shared_archive in chain.from_iterable(kinds):
        words = set(stems(phrase.text))
        if words & taken or any(each <= words for each in unwanted):
            continue
        quote = quote_or_none(phrase)
        if quote and shared_archive in ("", quote.archive):
            offers.append(Offer(quote, reason))
            taken |= words
        if len(offers) == OFFERS:
            break
    return offers


def _kinds(user: User | None) -> Iterator[list[Leaning]]:
    """Each is worked out only if those before it were not enough."""
    if user:
        yield leanings_of(user)
    yield remember("popular phrases", _popular, weight=5, depends_on=[Topic.MARKET])
    # A small site, such as the sample edition, has enough papers only for its commonest words.
    words = Word.objects.filter(state=Word.State.TRADING, price__gt=0).order_by("-price")[:MOST_TRIED]
    yield [Leaning(read_phrase(word.name), 1, "A word on the market") for word in words]


def _popular() -> list[Leaning]:
    callers = Call.objects.open().showable().values_list("phrase__text").annotate(players=Count("id"))
    called = callers.filter(players__gte=FEWEST_CALLERS).order_by("-players", "phrase__text")[
        : OFFERS * TURNS
    ]
    return [
        *(Leaning(read_phrase(text), 2, "Popular with players") for text, _ in called),
        *(Leaning(idea, 1, "Much argued about") for idea in ideas().popular),
    ]


def _best_first(leanings: list[Leaning], listing: int, reader: int) -> list[Leaning]:
    """The same throughout a day, and hardly stirred by one more saved paper."""

    def weight_today(leaning: Leaning) -> float:
        mark = crc32(leaning.phrase.key.encode())
        has_turn = (mark + listing + reader) % TURNS == 0
        return leaning.weight * (1 if has_turn else OUT_OF_TURN) * Random(mark + listing).uniform(0.7, 1)

    strongest: dict[AbstractPhrase, Leaning] = {}
    for each in sorted(leanings, key=lambda each: -each.weight):
        strongest.setdefault(each.phrase, each)
    ranked = sorted(strongest.values(), key=weight_today, reverse=True)
    own = [each for each in ranked if not each.shared_archive][:MOST_TRIED]
    nearby = [each for each in ranked if each.shared_archive][:MOST_TRIED]
    return own + nearby  # her own again is better than a neighbouring field's for a change


def _unwanted(user: User) -> list[set[str]]:
    """The words of each of her open calls and muted terms."""
    called = Call.objects.open().filter(player=user.pk).values_list("text", flat=True)
    muted = Filters.objects.filter(user=user).values_list("mutes", flat=True).first() or []
    return [words for text in [*called, *muted] if (words := set(stems(text)))]
