from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

from django.http import HttpRequest

T = TypeVar("T")


def once_a_request(compute: Callable[[HttpRequest], T]) -> Callable[[HttpRequest], T]:
    """For a reader's own state, which several parts of one page need."""

    @wraps(compute)
    def computed(request: HttpRequest) -> T:
        kept = vars(request).setdefault("_computed", {})
        if compute not in kept:
            kept[compute] = compute(request)
        return cast(T, kept[compute])

    return computed
