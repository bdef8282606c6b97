"""Ranking listings afresh, for a reader or for any set of papers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from papers.models import Paper
from papers.picks import corpus
from papers.picks.engine.lessons import thinned
from papers.picks.engine.terms import Text
from papers.picks.examples import Examples
from papers.picks.gathering import BATCH, gather, lesson_of
from papers.picks.judging import MOST_DISLIKES, Judge, Reason, Verdict, find_lessons
from papers.picks.models import Interest, name_from
from papers.picks.results import MOST_PICKS, Because, Pick, Ranking

Names = Sequence[tuple[int | None, str]]  # each lesson's interest: its id and its name


class Learnt:
    """A judge, with what it takes to put its reasons into words."""

    def __init__(
        self,
        judge: Judge,
        names: Names,
        texts: Mapping[int, Text],
        *,
        known: Collection[int],
        ratings: Mapping[int, int],
    ) -> None:
        self._judge, self._names, self._texts = judge, names, texts
        self._ratings = ratings
        self._disliked = {key for key, rating in ratings.items() if rating < 0}
        self._known = set(known)
        self._verdicts: dict[date, Verdict] = {}

    def order(self, day: date) -> list[int]:
        return self._verdict(day).order(last=self._disliked)

    def good(self, day: date) -> set[int]:
        return self._verdict(day).good() - self._known - self._disliked

    def ranking(self, day: date, *, muted: Collection[int] = ()) -> Ranking:
        """Hidden papers are still in it."""
        order = self.order(day)
        good = self.good(day).difference(muted)
        # What she has rated More fits itself best, but is no news to her.
        unrated = [key for key in order if key in good and key not in self._ratings]
        rated = [key for key in order if key in good and key in self._ratings]
        picks = self.explained(day, unrated[:MOST_PICKS] + rated[:MOST_PICKS])
        return Ranking(day, order, picks, {key: self._ratings[key] for key in order if key in self._ratings})

    def explained(self, day: date, keys: Sequence[int]) -> list[Pick]:
        reasons = self._verdict(day).reasons(keys)
        likes = Paper.objects.visible().filter(id__in={reason.like for reason in reasons if reason.like})
        held = dict(likes.values_list("id", "arxiv_id"))
        return [Pick(key, self._because(reason, held)) for key, reason in zip(keys, reasons, strict=True)]

    def _because(self, reason: Reason, held: Mapping[int, str]) -> Because:
        title, arxiv_id = ("", "")
        if reason.like is not None:
            title, arxiv_id = self._texts[reason.like].title, held.get(reason.like, "")
        return Because(*self._names[reason.lesson], title, arxiv_id, tuple(reason.words))

    def _verdict(self, day: date) -> Verdict:
        if day not in self._verdicts:
            self._verdicts = {day: self._judge.judge(day)}
        return self._verdicts[day]


def learn_reader(user_id: int) -> Learnt | None:
    """Nothing, if she has no interest that is active."""
    background, examples = corpus.current_background(), Examples.of(user_id)
    active = [each for each in gather(examples) if each.state == Interest.State.ACTIVE]
    lessons = thinned([lesson_of(interest) for interest in active])
    disliked = examples.disliked[:MOST_DISLIKES]
    texts = examples.texts([*(key for lesson in lessons for key in lesson.keys), *disliked])
    taught = [(each, lesson) for each, lesson in zip(active, lessons, strict=True) if lesson.texts(texts)]
    if not taught:
        return None
    return Learnt(
        Judge(background, [lesson for _, lesson in taught], texts, disliked),
        [(interest.id, interest.name) for interest, _ in taught],
        texts,
        known=[*examples.saved, *examples.entries],
        ratings=examples.ratings,
    )


def learn_papers(
    liked: Sequence[int],
    disliked: Sequence[int] = (),
    unheld: Iterable[tuple[int, str, str, Sequence[str]]] = (),
) -> Learnt | None:
    """From papers, newest first. It stores nothing."""
    background, newest = corpus.current_background(), set(liked[:BATCH])
    texts = {key: Text(title, abstract, authors) for key, title, abstract, authors in unheld if key in newest}
    texts |= corpus.visible_texts(newest)
    if not texts:
        return None
    found = find_lessons(background, {key: texts[key] for key in liked if key in texts})
    texts |= corpus.visible_texts(disliked[:MOST_DISLIKES])
    return Learnt(
        Judge(background, [lesson for lesson, _ in found], texts, disliked),
        [(None, name_from(words)) for _, words in found],
        texts,
        known=liked,
        ratings=dict.fromkeys(disliked, -1),
    )
