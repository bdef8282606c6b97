"""A reader's papers with her picks, in her order, for the digest, her feed and the API."""

from dataclasses import dataclass
from datetime import date

from accounts.models import User
from papers.listings import Card
from papers.models import Paper
from papers.picks.results import Ranking
from papers.reading.sorting import Place, SortedDay, sort_days
from papers.reading.unread import Reader
from papers.records import Kind
from peerrev.home.cards import YourCard
from peerrev.home.picks import Picks, listings_between
from peerrev.home.queries import WatchedDay, WatchedGroup

MOST_RANKED = 5  # listings, a week's; earlier ones come without picks and in the day's order


@dataclass(frozen=True)
class Morning(WatchedDay):
    """Its groups leave out its picks, unless they were asked for whole."""

    picks: list[YourCard]
    ranking: Ranking | None  # only if the papers are to come best first

    @property
    def rest(self) -> list[Card]:
        """The cards of all the groups, but for the picks, in the reader's order."""
        picked = {card.paper.id for card in self.picks}
        cards = {card.paper.id: card for card in self.cards if card.paper.id not in picked}
        return [cards[key] for key in (self.ranking.best_first(cards) if self.ranking else cards)]


class Mornings:
    """The days from `first` to `last` that have papers or picks for a reader, newest first, read or not."""

    def __init__(self, user: User, first: date, last: date, *, best_first: bool | None = None) -> None:
        reader = self._reader = Reader(user)
        ranked_days = listings_between(first, last)[:MOST_RANKED]
        self._picks = Picks(reader, ranked_days)
        self._picks.fetch(ranked_days)
        is_ranked = reader.filters.best_first if best_first is None else best_first
        self._rankings = {day: self._picks.ranking(day) for day in ranked_days if is_ranked}
        self.picks = {day: keys for day, keys in self._picks.by_day.items() if keys}
        days = {day: SortedDay(day, [], [], [], 0) for day in self.picks}
        days |= {day.day: day for day in sort_days(reader.watches, reader.filters, first, last)}
        self._days = [days[day] for day in sorted(days, reverse=True)]

    def group_sizes(self) -> list[int]:
        return [len(places) for day in self._days for places in self._groups(day).values()]

    def load(self, *, per_group: int | None = None, whole_groups: bool = False) -> list[Morning]:
        """A limit keeps a group's best papers, or its newest."""
        groups = {day.day: self._groups(day, whole=whole_groups) for day in self._days}
        keys = {p.key for day in groups.values() for places in day.values() for p in places[:per_group]}
        papers = Paper.objects.in_bulk(keys.union(*self.picks.values()))
        return [
            Morning(
                day.day,
                [
                    WatchedGroup(
                        self._reader.watches[watch],
                        [place.card(papers[place.key], day.day) for place in places[:per_group]],
                        len(places),
                    )
                    for watch, places in groups[day.day].items()
                ],
                len(day.muted),
                self._pick_cards(day.day, papers),
                self._rankings.get(day.day),
            )
            for day in self._days
        ]

    def _groups(self, day: SortedDay, *, whole: bool = False) -> dict[int, list[Place]]:
        """By the index of their watch."""
        picked, ranking = () if whole else self.picks.get(day.day, ()), self._rankings.get(day.day)
        groups = {}
        for group in day.groups:
            if places := {place.key: place for place in group.places if place.key not in picked}:
                groups[group.watch] = [places[k] for k in (ranking.best_first(places) if ranking else places)]
        return groups

    def _pick_cards(self, day: date, papers: dict[int, Paper]) -> list[YourCard]:
        reasons = self._picks.reasons(day) if day in self.picks else {}
        return [
            YourCard(papers[key], day, papers[key].primary_category, Kind.NEW, because=reasons.get(key))
            for key in self.picks.get(day, ())
        ]
