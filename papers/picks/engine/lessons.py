"""What one interest is learnt from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from papers.picks.engine.terms import Text

NEWEST, OLDER = 40, 20  # of an interest's papers stand for all, so a vast library costs little more
MOST_IN_ALL = 400  # papers that stand for all her interests
LONGEST_TITLE = 200


@dataclass(frozen=True)
class Lesson:
    keys: list[int]  # of the papers that stand for it
    size: int  # of all its papers
    description: Text | None = None

    def texts(self, known: Mapping[int, Text]) -> list[Text]:
        """The description comes last."""
        papers = [known[key] for key in self.keys if key in known]
        return [*papers, self.description] if self.description else papers


def stand_ins(keys: Sequence[int]) -> list[int]:
    """The newest, and an even spread of the rest."""
    return [*keys[:NEWEST], *spread(keys[NEWEST:], OLDER)]


def thinned(lessons: Sequence[Lesson]) -> list[Lesson]:
    """With fewer papers in the largest, if there are too many in all."""
    most = NEWEST + OLDER
    while most > 3 and sum(min(len(lesson.keys), most) for lesson in lessons) > MOST_IN_ALL:
        most -= 1
    newest = most * NEWEST // (NEWEST + OLDER)
    return [
        replace(lesson, keys=[*lesson.keys[:newest], *spread(lesson.keys[newest:], most - newest)])
        for lesson in lessons
    ]


def spread(items: Sequence[int], count: int) -> list[int]:
    return list(items) if len(items) <= count else [items[at * len(items) // count] for at in range(count)]


def description_text(description: str) -> Text:
    return Text(description) if len(description) <= LONGEST_TITLE else Text("", description)
