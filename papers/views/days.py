"""The “Go to a day” form, which listings and Your papers share."""

from datetime import date

from django.http import HttpRequest

from papers.formats.dates import calendar_date
from papers.formats.errors import InvalidRecord


def asked_day(request: HttpRequest) -> tuple[date | None, str]:
    """The day that `?day=` asks for, or why it cannot be read."""
    if not (spelling := request.GET.get("day", "").strip()):
        return None, ""
    try:
        return calendar_date(spelling), ""
    except InvalidRecord as error:
        return None, f"That day cannot be opened: {error}."


def query_without_place(request: HttpRequest) -> str:
    """The request's choices as a query string, to carry to another day."""
    query = request.GET.copy()
    for name in ("day", "after", "from"):
        query.pop(name, None)
    return f"?{query.urlencode()}" if query else ""
