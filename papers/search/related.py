"""Papers about the same thing as another.

The index finds papers that share several of its most telling words. Those are then compared with it in full,
by the cosine of their tf-idf vectors, and only close ones are kept.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from papers.caching import PAGE_WEIGHT, remember
from papers.edition import Topic
from papers.models import Paper
from papers.search import index
from papers.search.conditions import AllOf, AnyOf, Phrase
from papers.search.documents import IN_TITLE, title_and_abstract

SHOWN = 5
SAMPLE = 1500  # the newest papers, which say how common each word is
TITLE_WEIGHT = 2
CANDIDATES = 120
SHARED = [(8, 4), (10, 3), (8, 2)]  # strictest first: of its 8 most telling words, any 4 …
# The least cosine. Another subject often means something else by the same word.
CLOSE_IN_A_CATEGORY = 0.14
CLOSE_IN_AN_ARCHIVE = 0.22
CLOSE_ELSEWHERE = 0.4

Vector = dict[str, float]


@dataclass(frozen=True)
class _Rarity:
    by_word: dict[str, float]
    unseen: float

    def vector(self, search_text: str) -> Vector:
        weights = {
            word: (1 + math.log(count)) * self.by_word.get(word, self.unseen)
            for word, count in Counter(_words(search_text)).items()
            if len(word) > 2 and not word.isdigit()
        }
        length = math.hypot(*weights.values()) or 1
        return {word: weight / length for word, weight in weights.items()}


def related_papers(paper: Paper) -> list[Paper]:
    """Closest first. Fewer than SHOWN, or none, rather than some that only share a word."""
    return remember(("related", paper.id), lambda: _related(paper), weight=SHOWN, depends_on=[Topic.PAPERS])


def _related(paper: Paper) -> list[Paper]:
    rarity = remember("rarity of words", _rarity, weight=PAGE_WEIGHT, depends_on=[Topic.PAPERS])
    own = rarity.vector(paper.search_text)
    candidates = Paper.objects.filter(id__in=_candidates(own) - {paper.id})
    scores = {}
    for key, text, categories in candidates.values_list("id", "search_text", "categories"):
        other = rarity.vector(text)
        score = sum(own[word] * other[word] for word in sorted(own.keys() & other.keys()))
        if score >= _close_enough(paper.categories, categories):
            scores[key] = score
    closest = sorted(scores, key=lambda key: (scores[key], key), reverse=True)[:SHOWN]
    return sorted(Paper.objects.filter(id__in=closest), key=lambda each: closest.index(each.id))


def _close_enough(own: list[str], others: list[str]) -> float:
    if set(own) & set(others):
        return CLOSE_IN_A_CATEGORY
    archives = [{code.partition(".")[0] for code in codes} for codes in (own, others)]
    return CLOSE_IN_AN_ARCHIVE if archives[0] & archives[1] else CLOSE_ELSEWHERE


def _candidates(vector: Vector) -> set[int]:
    words = sorted(vector, key=vector.__getitem__, reverse=True)
    telling = [AnyOf((Phrase((word,)), Phrase((IN_TITLE + word,)))) for word in words]
    keys: set[int] = set()
    for among, shared in SHARED:
        if len(keys) < CANDIDATES / 2 and len(telling) >= shared:
            condition = AnyOf(tuple(map(AllOf, combinations(telling[:among], shared))))
            keys.update(index.newest_keys(condition, count=CANDIDATES))
    return keys


def _rarity() -> _Rarity:
    texts = list(Paper.objects.order_by("-id").values_list("search_text", flat=True)[:SAMPLE])
    papers_using: Counter[str] = Counter()
    for text in texts:
        papers_using.update(set(_words(text)))
    total = len(texts) + 2
    return _Rarity({word: math.log(total / (n + 1)) for word, n in papers_using.items()}, math.log(total))


def _words(search_text: str) -> list[str]:
    title, abstract = title_and_abstract(search_text)
    return title * TITLE_WEIGHT + abstract
