"""The addresses of a paper. A page has a hundred of them, so each route is reversed only once."""

from functools import cache

from django.urls import reverse

_ANY_ID = "0000.00000"


def paper_address(arxiv_id: str, route: str = "paper") -> str:
    """For a stored id, none of whose characters needs quoting."""
    return _pattern(route).replace(_ANY_ID, arxiv_id)


@cache
def _pattern(route: str) -> str:
    return reverse(route, args=[_ANY_ID])
