"""How long a call runs, and how much history it needs. The sample edition has a few small listings."""

from typing import NamedTuple

from django.conf import settings


class CallLengths(NamedTuple):
    run: int  # listings
    least_listings: int  # of history
    least_papers: int  # that use the phrase in its home archive; a line needs 3 to be above 0


_REAL = CallLengths(run=10, least_listings=20, least_papers=30)
_SAMPLE = CallLengths(run=3, least_listings=3, least_papers=3)


def call_lengths() -> CallLengths:
    return _SAMPLE if settings.SAMPLE else _REAL
