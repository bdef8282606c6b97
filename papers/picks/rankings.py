"""A reader's rankings."""

from collections import Counter
from collections.abc import Collection
from datetime import date

from accounts.models import User
from papers.library.models import SavedPaper
from papers.models import Paper
from papers.picks.models import Rating
from papers.picks.results import Because, Pick, Ranking
from papers.search.folding import stems

MOST_PICKS = 30


def ranking_for(user: User, day: date) -> Ranking | None:
    return rankings_for(user, [day]).get(day)


def rankings_for(user: User, days: Collection[date]) -> dict[date, Ranking]:
    """Nothing, for a reader with nothing to learn from."""
    ratings = dict(Rating.objects.filter(user=user).values_list("paper", "value"))
    saved = set(SavedPaper.objects.filter(user=user).values_list("paper", flat=True))
    liked = [key for key in saved | ratings.keys() if ratings.get(key, 1) > 0]
    examples = list(Paper.objects.visible().filter(id__in=liked[:50]))
    return {day: _by_shared_words(day, examples, saved, ratings) for day in days} if examples else {}


def _by_shared_words(day: date, examples: list[Paper], saved: set[int], ratings: dict[int, int]) -> Ranking:
    def words(paper: Paper) -> set[str]:
        return set(stems(f"{paper.title_text} {paper.abstract_text}"))

    papers = {paper.id: words(paper) for paper in Paper.objects.visible().filter(day=day)}
    uses = Counter(word for each in papers.values() for word in each)
    hers = {example: words(example) for example in examples}
    best = {
        key: max((sum(1 / uses[w] for w in own & hers[e]), e.id, e) for e in hers)
        for key, own in papers.items()
    }
    order = sorted(papers, key=lambda key: (ratings.get(key, 1) < 0, -best[key][0]))
    picks = []
    for key in [key for key in order if key not in saved and ratings.get(key, 1) > 0][:MOST_PICKS]:
        like = best[key][2]
        telling = tuple(sorted(papers[key] & hers[like], key=lambda word: (uses[word], word))[:3])
        picks.append(Pick(key, Because(None, "Your papers", like.title_text, like.arxiv_id, telling)))
    return Ranking(day, order, picks, {key: value for key, value in ratings.items() if key in papers})
