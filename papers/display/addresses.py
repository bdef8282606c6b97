"""The addresses of a paper's pages. A listing needs over a hundred, and `reverse` is slow."""

from functools import cache

from django.urls import reverse

_STAND_IN = "0000.00000"


def paper_address(route: str, arxiv_id: str) -> str:
    """Takes a stored id, which has no character to quote or escape."""
    return _pattern(route).replace(_STAND_IN, arxiv_id)


@cache
def _pattern(route: str) -> str:
    return reverse(route, args=[_STAND_IN])
