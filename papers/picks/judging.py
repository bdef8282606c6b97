"""From what is liked to a listing in order, with reasons. It is the same for a reader or a group."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from papers.picks import corpus
from papers.picks.engine import merging, scoring
from papers.picks.engine.background import Background
from papers.picks.engine.grouping import Group, likeness, overlaps, regroup
from papers.picks.engine.lessons import NEWEST, OLDER, Lesson, spread, stand_ins
from papers.picks.engine.naming import name_words
from papers.picks.engine.spelling import telling_words
from papers.picks.engine.terms import Text
from papers.picks.engine.vectors import Floats, Integers

MOST_DISLIKES = 150  # the newest
LIKE = 0.04  # the least likeness worth mentioning
FAINT = 0.02  # and the least weight of a word, beside the heaviest


@dataclass(frozen=True)
class Reason:
    lesson: int  # its index
    like: int | None  # the key of the example that the paper is most like
    words: list[str]


class Judge:
    """Learns once, and can then judge any number of listings."""

    def __init__(
        self,
        background: Background,
        lessons: Sequence[Lesson],
        texts: Mapping[int, Text],
        disliked: Sequence[int] = (),
    ) -> None:
        taught: list[Text] = []
        self.row_keys: list[int | None] = []
        groups = []
        for lesson in lessons:
            own = lesson.texts(texts)
            groups.append(list(range(len(taught), len(taught) + len(own))))
            taught += own
            self.row_keys += [key for key in lesson.keys if key in texts]
            self.row_keys += [None] * bool(lesson.description)
        if len(lessons) > 1:  # all together too, in case they are only sides of one subject
            groups.append(spread(range(len(taught)), NEWEST + OLDER))
        against = [texts[key] for key in disliked if key in texts]
        self.taste = scoring.learn(
            background,
            background.features([*taught, *against]),
            groups,
            disliked=range(len(taught), len(taught) + len(against)),
        )
        self._weights = merging.weights(self.taste, lessons)
        self.least_score = merging.least_score(self.taste, lessons)
        self._leanings = merging.leanings(overlaps(self.taste.examples, groups[: len(lessons)]))

    def judge(self, day: date) -> "Verdict":
        papers = corpus.day_of(day, self.taste.background)
        fits = scoring.fit(self.taste, papers.candidates, papers.keys) * self._weights
        return Verdict(self, papers, *merging.merged(fits, self._leanings))


@dataclass(frozen=True)
class Verdict:
    judge: Judge
    papers: corpus.Day
    scores: Floats
    interests: Integers  # for each paper, the lesson that it fits best

    def order(self, *, last: Collection[int] = ()) -> list[int]:
        keys = self.papers.keys
        order: list[int] = keys[np.lexsort((-keys, -self.scores, np.isin(keys, list(last))))].tolist()
        return order

    def good(self) -> set[int]:
        return set(self.papers.keys[self.scores >= self.judge.least_score].tolist())

    def reasons(self, keys: Sequence[int]) -> list[Reason]:
        taste, row_keys = self.judge.taste, self.judge.row_keys
        rows = np.searchsorted(self.papers.keys, np.array(keys, np.int64)).tolist()
        if not rows:
            return []
        alike = likeness(self.papers.candidates.features.take(rows), taste.examples)
        spelt, telling = zip(*map(self.papers.words, rows), strict=True)
        weights = taste.weights_of(np.concatenate([each.terms for each in spelt]))
        by_paper = np.split(weights, np.cumsum([len(each.terms) for each in spelt]))
        reasons = []
        for at, (key, row) in enumerate(zip(keys, rows, strict=True)):
            lesson = int(self.interests[row])
            others = [each for each in taste.groups[lesson] if row_keys[each] not in (None, key)]
            like = max(others, key=alike[at].tolist().__getitem__, default=None)
            like_key = row_keys[like] if like is not None and alike[at, like] >= LIKE else None
            weighed = spelt[at].weighed(by_paper[at][:, lesson] * telling[at], most=10)
            words = telling_words((each for each in weighed if each[0] > FAINT * weighed[0][0]), count=3)
            reasons.append(Reason(lesson, like_key, words))
        return reasons


def find_lessons(background: Background, texts: Mapping[int, Text]) -> list[tuple[Lesson, list[str]]]:
    """The interests among some papers, each with its words, for whoever keeps no interests."""
    keys, features = list(texts), background.features(list(texts.values()))
    groups: list[Group] = regroup(features, [], range(len(keys)))
    lessons = [Lesson(stand_ins([keys[row] for row in sorted(g.rows)]), g.size) for g in groups]
    return [(each, name_words(background, each.texts(texts)[:15], count=3)) for each in lessons]
