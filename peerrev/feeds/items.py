"""Which papers a feed holds: whole days, so that a busy one loses none."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from market.models import Mention, Word
from papers.listings import NEW_AND_CROSS_LISTED, entries_in
from papers.models import Paper, visible
from papers.scopes import Scope

USUAL_PAPERS = 100
MOST_PAPERS = 6000  # arXiv's busiest days have had about a third of this


@dataclass(frozen=True)
class Item:
    day: date
    paper: Paper
    reason: str = ""  # why it is one of a reader's picks; escaped unless marked safe


def items_in(scope: Scope) -> list[Item]:
    entries = entries_in(scope).filter(kind__in=NEW_AND_CROSS_LISTED)
    return _whole_days(entries.order_by("-day", "-paper_id").values_list("day", "paper_id").distinct())


def items_among(papers: QuerySet[Paper]) -> list[Item]:
    listed = Paper.objects.visible().filter(id__in=papers.values("id"), day__isnull=False)
    return _whole_days(listed.order_by("-day", "-id").values_list("day", "id"))


def items_using(word: Word) -> list[Item]:
    mentions = visible(Mention.objects.filter(word=word))
    return _whole_days(mentions.order_by("-day", "-paper_id").values_list("day", "paper_id"))


def _whole_days(places: QuerySet[Any, Any]) -> list[Item]:
    """The days that the newest hundred papers fall on, and never fewer than two.

    With one alone, the first paper of a new day would push out all of the day before.
    """
    usual = list(places[:USUAL_PAPERS])
    if not usual:
        return []
    oldest = usual[-1][0]
    if oldest == usual[0][0] and (earlier := places.filter(day__lt=oldest).first()):
        oldest = earlier[0]
    days: dict[int, date] = {}
    for day, key in places.filter(day__gte=oldest)[:MOST_PAPERS]:
        days.setdefault(key, day)  # a later cross-list puts a paper on a second day
    papers = Paper.objects.defer("abstract", "authors_raw", "search_text").in_bulk(days)
    return [Item(day, papers[key]) for key, day in days.items()]
