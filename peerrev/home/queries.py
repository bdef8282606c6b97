"""A reader's papers as plain cards, for whatever shows them outside the home page."""

from dataclasses import dataclass
from datetime import date

from accounts.models import User
from papers.listings import Card
from papers.models import Paper
from papers.reading.models import Watch
from papers.reading.sorting import sort_days
from papers.reading.watches import filters_of, watches_of


@dataclass(frozen=True)
class WatchedGroup:
    watch: Watch  # has `name` and `get_absolute_url()`
    cards: list[Card]  # the highest id first
    count: int  # more than the cards, where a limit has cut them


@dataclass(frozen=True)
class WatchedDay:
    day: date
    groups: list[WatchedGroup]  # in the order of the reader's watches
    muted: int

    @property
    def cards(self) -> list[Card]:
        return [card for group in self.groups for card in group.cards]

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)


def papers_for(
    user: User, *, first: date, last: date | None = None, per_group: int | None = None
) -> list[WatchedDay]:
    """The days from `first` to `last` that have papers for the reader, newest first, read or not.

    Each paper comes once a day, and the reader's mutes and switches apply.
    """
    watches = watches_of(user)
    days = sort_days(watches, filters_of(user), first, last or first)
    papers = Paper.objects.in_bulk(
        {place.key for day in days for group in day.groups for place in group.places[:per_group]}
    )
    return [
        WatchedDay(
            day.day,
            [
                WatchedGroup(
                    watches[group.watch],
                    [place.card(papers[place.key], day.day) for place in group.places[:per_group]],
                    len(group.places),
                )
                for group in day.groups
            ],
            len(day.muted),
        )
        for day in days
    ]
