"""Which papers are a reader's picks on each day."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cached_property

from django.utils import timezone

from market.models import Settlement
from papers.caching import remember, remember_days
from papers.edition import Topic
from papers.models import Entry, Listing
from papers.picks.rankings import rankings_for
from papers.picks.results import Because, Ranking
from papers.reading.sorting import muted_keys
from papers.reading.unread import Reader, recent_span

PICKED_LISTINGS = 3  # each is ranked again after a rating, so earlier ones have picks only on their own page


class Picks:
    """A day's picks follow what the reader teaches until she marks one read. Then they stay as they were.

    Otherwise ten more would take the place of those that she has read, and a morning would have no end.
    """

    def __init__(
        self,
        reader: Reader,
        days: Sequence[date] | None = None,
        pinned: Mapping[date, list[int]] | None = None,
    ) -> None:
        """Of these days; or else of the latest listings, and of any on which she has marked picks read."""
        self._reader, self._days, self._pinned = reader, days, pinned or {}
        self._rankings: dict[date, Ranking | None] = {}

    @cached_property
    def by_day(self) -> dict[date, list[int]]:
        """Their keys, best first, read or not."""
        settled = {mark.day: mark.picks for mark in self._reader.marks if mark.picks} | dict(self._pinned)
        if self._days is None:
            days = [day for day in _latest_listings() if day >= self._first_day]
        else:
            days, settled = list(self._days), {day: settled[day] for day in self._days if day in settled}
        undecided = [day for day in days if day not in settled]
        self.fetch(undecided)
        return self._still_shown(settled) | {day: self._top(day) for day in undecided}

    @property
    def latest(self) -> list[int]:
        return self.by_day[max(self.by_day)] if self.by_day else []

    def unread(self, day: date) -> list[int]:
        if not (self._reader.is_recent(day) and day >= self._first_day):
            return []
        read = self._reader.read(day)
        return [key for key in self.by_day.get(day, ()) if key not in read]

    @cached_property
    def has_taste(self) -> bool:
        """Whether there is anything to rank by."""
        if any(self.by_day.values()):
            return True
        return any(self._rankings.values()) or any(map(self.ranking, _latest_listings()[:1]))

    def fetch(self, days: Iterable[date]) -> None:
        """Gets the rankings of several days in one go."""
        if missing := {day for day in days if day not in self._rankings}:
            found = rankings_for(self._reader.user, missing)
            self._rankings |= {day: found.get(day) for day in missing}

    def ranking(self, day: date) -> Ranking | None:
        self.fetch([day])
        return self._rankings[day]

    def reasons(self, day: date) -> dict[int, Because]:
        ranking = self.ranking(day)
        return {pick.key: pick.because for pick in ranking.picks} if ranking else {}

    def _top(self, day: date) -> list[int]:
        ranking = self.ranking(day)
        return [pick.key for pick in ranking.top(skip=self._reader.read(day))] if ranking else []

    def _still_shown(self, picks: dict[date, list[int]]) -> dict[date, list[int]]:
        """Without what has been hidden or muted since they were picked."""
        if not any(picks.values()):
            return picks
        listed = _listed_keys(list(picks))
        muted = muted_keys(self._reader.filters.mutes, min(picks), max(picks))
        return {day: [k for k in keys if k in listed[day] and k not in muted] for day, keys in picks.items()}

    @cached_property
    def _first_day(self) -> date:
        """As with a watch, the listings from before a reader began are never unread."""
        reader = self._reader
        listing_then = _latest_listing_at(reader.user.date_joined)
        watched = (watch.since or date.min for watch in reader.watches)
        return min([listing_then, *watched, *(mark.day for mark in reader.marks)])


def listings_between(first: date, last: date) -> list[date]:
    """Newest first."""

    def find() -> list[date]:
        listings = Listing.objects.exclude(state=Listing.State.ABSENT).filter(day__range=(first, last))
        return list(listings.order_by("-day").values_list("day", flat=True))

    return remember(("listings between", first, last), find, depends_on=[Topic.PAPERS])


def _latest_listings() -> list[date]:
    return _recent_listings()[:PICKED_LISTINGS]


def _recent_listings() -> list[date]:
    span = recent_span()
    return listings_between(*span) if span else []


def _latest_listing_at(moment: datetime) -> date:
    """A listing may arrive after its day, as all of the sample's do. Its settlement says when."""

    def find() -> dict[date, datetime]:
        return dict(Settlement.objects.filter(day__in=days).values_list("day", "created_at"))

    days, day_then = _recent_listings(), timezone.localdate(moment)
    arrived = remember("arrivals of listings", find, depends_on=[Topic.PAPERS, Topic.MARKET])
    return next((day for day in days if day <= day_then and arrived.get(day, moment) <= moment), date.min)


def _listed_keys(days: Sequence[date]) -> dict[date, set[int]]:
    def find(missing: Sequence[date]) -> dict[date, set[int]]:
        found: dict[date, set[int]] = {day: set() for day in missing}
        for day, key in Entry.objects.visible().filter(day__in=missing).values_list("day", "paper"):
            found[day].add(key)
        return found

    return remember_days("listed keys", days, find, weigh=lambda keys: 1 + len(keys) // 60)
