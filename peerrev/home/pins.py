"""What an address remembers of the page before it.

A rating or a save changes the ranking at once. The next page must still meet each paper once, and a browser
without scripts must come back from the rating to the page that it left.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate, pairwise

from django.core import signing

from accounts.models import User


@dataclass(frozen=True)
class Pins:
    picks: Mapping[date, list[int]] = field(default_factory=dict)
    passed: frozenset[int] = frozenset()  # of the day on which this page starts: what earlier pages showed
    order: Sequence[int] = ()  # these come first, whatever their scores are now

    def pack(self, user: User) -> str | None:
        """None if there is nothing to remember."""
        if not (any(self.picks.values()) or self.passed or self.order):
            return None
        parts = [pack_days(self.picks.items()), _steps(sorted(self.passed)), _steps(self.order)]
        return _signer(user).sign_object(parts, compress=True)

    @classmethod
    def unpack(cls, text: str, user: User) -> "Pins":
        """Another reader's address, or a garbled one, pins nothing."""
        try:
            picks, passed, order = _signer(user).unsign_object(text)
        except signing.BadSignature:
            return cls()
        return cls(dict(unpack_days(picks)), frozenset(accumulate(passed)), list(accumulate(order)))


def pack_days(days: Iterable[tuple[date, Sequence[int]]]) -> list[list[int]]:
    return [[day.toordinal(), *_steps(keys)] for day, keys in days]


def unpack_days(packed: list[list[int]]) -> list[tuple[date, list[int]]]:
    return [(date.fromordinal(day), list(accumulate(steps))) for day, *steps in packed]


def _steps(keys: Sequence[int]) -> list[int]:
    """A day's keys lie close together, so their differences are short."""
    return [after - before for before, after in pairwise([0, *keys])]


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"pins of {user.pk}")
