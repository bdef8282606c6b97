"""The papers nearest to any text, out of the whole site.

The search index finds papers that share its most telling words. The likeliest are then compared in full.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from django.db.models import QuerySet

from papers.models import Paper
from papers.search import index
from papers.search.conditions import AllOf, AnyOf, Condition, Phrase
from papers.search.documents import IN_TITLE

TELLING = 12  # words of the text that are looked up
KEYS_A_WORD = 2500  # the newest
TOGETHER = (6, 3)  # so that common words reach old papers too: of the 6 most telling, any 3
SHORTLIST = 5000
COMPARED = 300
CLOSE = 0.09


@dataclass(frozen=True, slots=True)
class Near:
    key: int
    score: float  # from 0 to 1
    words: tuple[str, ...]  # that it shares with the text, as it spells them


def nearest_papers(text: str, *, limit: int = 30, among: QuerySet[Paper] | None = None) -> list[Near]:
    """Visible papers, closest first. None, rather than some that only share a word."""
    from papers.picks import corpus  # SciPy is loaded only when needed
    from papers.picks.engine import comparing

    background = corpus.current_background()
    keys = _candidates(comparing.telling_stems(background, text, count=TELLING))
    if among is not None:
        allowed = set(among.filter(id__in=keys).values_list("id", flat=True))
        keys = [key for key in keys if key in allowed]
    texts = corpus.visible_texts(keys[:COMPARED])
    found = comparing.closest(background, text, texts, least=CLOSE, limit=limit)
    return [Near(key, score, tuple(words)) for key, score, words in found]


def _candidates(weights: dict[str, float]) -> list[int]:
    """The likeliest first."""
    votes: dict[int, float] = defaultdict(float)
    words = {word: anywhere(word) for word in weights}
    for word, condition in words.items():
        for key in index.newest_keys(condition, count=KEYS_A_WORD):
            votes[key] += weights[word]
    among, shared = TOGETHER
    if len(words) >= shared:
        together = AnyOf(tuple(map(AllOf, combinations(list(words.values())[:among], shared))))
        least = sum(list(weights.values())[:among][-shared:])
        for key in index.newest_keys(together, count=KEYS_A_WORD):
            votes[key] = max(votes[key], least)
    return sorted(votes, key=lambda key: (votes[key], key), reverse=True)[:SHORTLIST]


def anywhere(stem: str) -> Condition:
    return AnyOf((Phrase((stem,)), Phrase((IN_TITLE + stem,))))
