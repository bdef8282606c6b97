"""What a ranking says."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

SHOWN = 10
MOST_PICKS = 20  # more than are shown, since she may have read some


@dataclass(frozen=True, slots=True)
class Because:
    interest_id: int | None
    interest: str  # its name
    like_title: str  # of the paper of hers that it is most like, in plain text; or empty
    like_arxiv_id: str  # empty unless the site holds that paper
    words: tuple[str, ...]  # as the picked paper spells them


@dataclass(frozen=True, slots=True)
class Pick:
    key: int
    because: Because


@dataclass(frozen=True)
class Ranking:
    day: date
    order: list[int]  # the keys of the day's new papers, best first
    picks: list[Pick]  # those that are good enough, and not muted, saved or rated Less
    ratings: dict[int, int] = field(default_factory=dict)  # hers, of that day's papers

    def top(self, *, skip: Container[int] = (), count: int = SHOWN) -> list[Pick]:
        """Those rated More follow, for she may not have read them, and take no other's place."""
        left = [pick for pick in self.picks if pick.key not in skip]
        unrated = [pick for pick in left if pick.key not in self.ratings]
        return unrated[:count] + [pick for pick in left if pick.key in self.ratings]

    def best_first(self, keys: Iterable[int]) -> list[int]:
        """Papers that were not new that day go last, in the order given."""
        positions, last = self._positions, len(self.order)
        return sorted(keys, key=lambda key: positions.get(key, last))

    @cached_property
    def _positions(self) -> dict[int, int]:
        return dict(zip(self.order, range(len(self.order)), strict=True))


@dataclass(frozen=True)
class ExplainedPage:
    papers: list[Pick]
    good: set[int]  # the keys of those that could be picks
    next: int | None  # where the next page starts
