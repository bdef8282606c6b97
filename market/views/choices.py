"""Reading the choices that an address carries: a page, a range, one of several tabs."""

from collections.abc import Collection
from typing import Any

from django.http import Http404, HttpRequest

RANGES = {"month": ("Month", 21), "quarter": ("Quarter", 65), "year": ("Year", 260), "all": ("All", None)}


def chosen(request: HttpRequest, name: str, options: Collection[str], default: str) -> str:
    value = request.GET.get(name, "").strip().lower() or default
    if value not in options:
        raise Http404(f"This page has no such {name}. Choose one of: {', '.join(options)}.")
    return value


def chosen_range(request: HttpRequest) -> tuple[int | None, dict[str, Any]]:
    """The number of listings to chart, and what _ranges.html needs."""
    key = chosen(request, "range", RANGES, "quarter")
    return RANGES[key][1], {"range": key, "ranges": [(key, name) for key, (name, _) in RANGES.items()]}
