"""Which days are charted: complete listings, and estimated days that seem to be here whole."""

from dataclasses import dataclass
from datetime import date
from statistics import median

import numpy as np
from django.db.models import Count, Q

from papers.caching import remember
from papers.edition import Topic
from papers.models import Listing, Paper
from papers.phrases.census import new_papers
from papers.records import DaySource

FEWEST_ON_A_DAY = 10  # fewer papers are strays, such as those that readers' libraries bring
NEIGHBOURS = 10  # days on either side that tell a day's usual size
LEAST_SIZE = 0.5  # of the usual size
# arXiv numbers its papers in a row, so on a whole day most ids follow another. In a selection, few do.
LEAST_IN_A_ROW = 0.2
LEAST_OF_USUAL_IN_A_ROW = 0.7  # against the latest complete listings


@dataclass(frozen=True)
class ChartedDays:
    """Each is oldest first."""

    complete: tuple[date, ...]
    estimated: tuple[date, ...]
    left_out: tuple[date, ...]  # still arriving, or only partly here

    @property
    def all(self) -> list[date]:
        return sorted(self.complete + self.estimated)


def complete_days() -> list[date]:
    complete = Listing.objects.filter(state=Listing.State.COMPLETE)
    return list(complete.order_by("day").values_list("day", flat=True))


def charted_days() -> ChartedDays:
    return remember("charted days", _charted_days, weight=10, depends_on=[Topic.PAPERS])


def _charted_days() -> ChartedDays:
    complete = complete_days()
    others = Listing.objects.exclude(state__in=[Listing.State.COMPLETE, Listing.State.ABSENT])
    states = dict(others.values_list("day", "state"))
    sizes = (
        Paper.objects.filter(day__in=list(states))
        .values_list("day")
        .annotate(size=Count("*"), estimated=Count("id", filter=Q(day_source=DaySource.ESTIMATE)))
        .filter(size__gte=FEWEST_ON_A_DAY)
    )
    is_estimated = {
        day: states.get(day) == Listing.State.PARTIAL and 2 * estimated > size
        for day, size, estimated in sizes
    }
    whole = _whole_days([day for day in is_estimated if is_estimated[day]], complete)
    return ChartedDays(tuple(complete), tuple(whole), tuple(sorted(is_estimated.keys() - whole)))


def _whole_days(estimated: list[date], complete: list[date]) -> list[date]:
    if not estimated:
        return []
    keys = {day: papers.keys for day, papers in new_papers(estimated + complete).items()}

    def in_a_row(day: date) -> float:
        return int(np.count_nonzero(np.diff(keys[day]) == 1)) / max(len(keys[day]) - 1, 1)

    usual = median(map(in_a_row, complete[-NEIGHBOURS:])) if complete else 0
    unbroken = {
        day for day in estimated if in_a_row(day) >= max(LEAST_IN_A_ROW, LEAST_OF_USUAL_IN_A_ROW * usual)
    }
    days = sorted([*unbroken, *complete])
    sizes = [len(keys[day]) for day in days]
    return [
        day
        for place, day in enumerate(days)
        if day in unbroken
        and sizes[place] >= LEAST_SIZE * median(sizes[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS + 1])
    ]
