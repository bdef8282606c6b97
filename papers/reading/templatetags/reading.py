from datetime import date
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from papers.display.day_names import short_day
from papers.reading.models import Watch
from papers.reading.unread import Reader
from papers.reading.watches import tidy_search
from papers.scopes import Scope

register = template.Library()


@register.simple_tag
def watch_rows(request: HttpRequest) -> list[tuple[str, str, str, str]]:
    """Each watch's id, address and name, and how much of it is unread. As text, which prints soonest."""
    return [
        (str(watch.id), *_watch_link(watch.kind, watch.value), f"{unread:,}" if unread else "")
        for watch, unread in Reader.of(request).unread_by_watch()
    ]


@lru_cache(maxsize=4096)
def _watch_link(kind: str, value: str) -> tuple[str, str]:
    watch = Watch(kind=kind, value=value)
    return watch.get_absolute_url(), watch.name


@register.filter
def day_links(unread_by_day: list[tuple[date, int]]) -> list[tuple[str, str, str]]:
    """Each day's address, name and count."""
    year = timezone.localdate().year
    return [(*_day_link(day, year), f"{count:,}") for day, count in unread_by_day]


@lru_cache(maxsize=256)
def _day_link(day: date, this_year: int) -> tuple[str, str]:
    """The year is only part of the key: a day's name gains its year on 1 January."""
    return reverse("your-day", args=[day]), short_day(day)


@register.simple_block_tag
def into_slot_of(content: SafeString, cached: SafeString) -> SafeString:
    """Puts one reader's part into HTML that all share. Text cannot pose as the slot: its `<` is escaped."""
    return SafeString(cached.replace("<!--slot-->", content, 1))


@register.simple_tag
def watches_all(request: HttpRequest, scope: Scope) -> bool:
    return set(scope.subjects) <= {watch.subject for watch in Reader.of(request).watches}


@register.simple_tag
def watches_search(request: HttpRequest, query: str) -> bool:
    return tidy_search(query) in {watch.value for watch in Reader.of(request).watches if not watch.subject}


@register.filter
def names_one_author(query: str) -> bool:
    return Watch(kind=Watch.Kind.SEARCH, value=tidy_search(query)).author is not None
