"""What a reader has and has not read."""

from collections import Counter, defaultdict
from datetime import date, datetime
from functools import cached_property

from django.http import HttpRequest

from accounts.models import User
from accounts.users import signed_in
from papers.caching import remember
from papers.edition import Topic
from papers.models import Listing
from papers.reading.models import Filters, ReadMark, Watch
from papers.reading.sorting import Group, SortedDay, sort_days
from papers.reading.watches import filters_of, watches_of
from peerrev.core import sql
from peerrev.core.per_request import once_a_request

RECENT_LISTINGS = 30  # six weeks; older papers are never unread


def recent_span() -> tuple[date, date] | None:
    """The first and last of the recent listings."""

    def find() -> tuple[date, date] | None:
        listings = Listing.objects.exclude(state=Listing.State.ABSENT).order_by("-day")
        days = list(listings.values_list("day", flat=True)[:RECENT_LISTINGS])
        return (days[-1], days[0]) if days else None

    return remember("recent span", find, depends_on=[Topic.PAPERS])


class Reader:
    """One user's watches and marks, each read from the database once, when first needed."""

    def __init__(self, user: User) -> None:
        self.user = user

    @staticmethod
    @once_a_request
    def of(request: HttpRequest) -> "Reader":
        return Reader(signed_in(request))

    @cached_property
    def watches(self) -> list[Watch]:
        return watches_of(self.user)

    @cached_property
    def filters(self) -> Filters:
        return filters_of(self.user)

    @cached_property
    def span(self) -> tuple[date, date] | None:
        return recent_span()

    @cached_property
    def recent_days(self) -> list[SortedDay]:
        return sort_days(self.watches, self.filters, *self.span) if self.span and self.watches else []

    def is_recent(self, day: date) -> bool:
        return self.span is not None and self.span[0] <= day <= self.span[1]

    def day(self, day: date) -> list[SortedDay]:
        """That day, or nothing if it has no papers for the reader."""
        if self.is_recent(day):
            return [each for each in self.recent_days if each.day == day]
        return sort_days(self.watches, self.filters, day, day)

    def unread(self, day: date, group: Group) -> frozenset[int]:
        if not self.is_recent(day):
            return frozenset()
        return group.since_watched - self._read[day] if self._read[day] else group.since_watched

    def unread_by_watch(self) -> list[tuple[Watch, int]]:
        counts: Counter[int] = Counter()
        for day in self.recent_days:
            for group in day.groups:
                counts[group.watch] += len(self.unread(day.day, group))
        return [(watch, counts[index]) for index, watch in enumerate(self.watches)]

    def next_unread_day(self, after: date) -> date | None:
        later = (day for day in reversed(self.recent_days) if day.day > after)
        return next((day.day for day in later if any(self.unread(day.day, g) for g in day.groups)), None)

    @property
    def last_marked_at(self) -> datetime | None:
        return max((mark.made_at for mark in self.marks), default=None)

    def read(self, day: date) -> set[int]:
        return self._read[day]

    def has_marked(self, day: date) -> bool:
        return bool(self._read[day])

    @cached_property
    def marks(self) -> list[ReadMark]:
        return sql.objects(ReadMark, "WHERE user_id = %s", self.user.pk)

    @cached_property
    def _read(self) -> dict[date, set[int]]:
        read = defaultdict(set)
        for mark in self.marks:
            read[mark.day].update(mark.papers)
        return read
