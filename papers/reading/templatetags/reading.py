from datetime import date
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString

from papers.display.day_names import short_day
from papers.reading.models import Watch
from papers.reading.unread import Reader
from papers.reading.watches import tidy_search
from papers.scopes import Scope

register = template.Library()


@register.simple_tag
def watch_rows(request: HttpRequest) -> SafeString:
    """Each watch, with how much of it is unread."""
    home, rows = reverse("home"), []
    for watch, unread in Reader.of(request).unread_by_watch():
        address, name = _watch_link(watch.kind, watch.value)
        count = (
            f'<a class="unread-count" href="{home}?watch={watch.id}">{unread:,} unread'
            f'<span class="visually-hidden"> in {name}</span></a>'
            if unread
            else '<span class="quiet unread-count">none unread</span>'
        )
        rows.append(f'<p class="row"><a href="{address}">{name}</a> {count}</p>\n')
    return SafeString("".join(rows))


@lru_cache(maxsize=4096)
def _watch_link(kind: str, value: str) -> tuple[SafeString, SafeString]:
    watch = Watch(kind=kind, value=value)
    return escape(watch.get_absolute_url()), escape(watch.name)


@register.simple_tag
def day_jumps(unread_by_day: list[tuple[date, int]], query: str) -> SafeString:
    """Thirty of these in a template's loop would take as long as the page's cards."""
    query, year = escape(query), timezone.localdate().year
    days = ((*_day_link(day, year), count) for day, count in unread_by_day)
    return SafeString(
        "".join(f'<a href="{url}{query}">{name} <span>{count:,}</span></a>' for url, name, count in days)
    )


@lru_cache(maxsize=256)
def _day_link(day: date, this_year: int) -> tuple[str, str]:
    """The year is only part of the key: a day's name gains its year on 1 January."""
    return reverse("your-day", args=[day]), short_day(day)


@register.simple_tag
def watches_all(request: HttpRequest, scope: Scope) -> bool:
    return set(scope.subjects) <= {watch.subject for watch in Reader.of(request).watches}


@register.simple_tag
def watches_search(request: HttpRequest, query: str) -> bool:
    return tidy_search(query) in {watch.value for watch in Reader.of(request).watches if not watch.subject}


@register.filter
def names_one_author(query: str) -> bool:
    return Watch(kind=Watch.Kind.SEARCH, value=tidy_search(query)).author is not None
