"""Telling a feed that is wrong under its date, whether it was fetched or came in a file.

A request that straddles midnight gets yesterday's items under today's date. After a weekend, that is none.
"""

from collections.abc import Iterable, Mapping
from datetime import date

from django.db.models import Max, Q

from papers.models import Entry, Paper
from papers.records import Kind, Record


def new_versions(records: Iterable[Record]) -> dict[int, int]:
    """Of the papers that a feed calls new, by key."""
    return {record.id.key: record.version or 1 for record in records if record.kind is Kind.NEW}


def were_new_earlier(new: Mapping[int, int], day: date) -> bool:
    """Judged by the majority, so that one oddly announced paper does not cost a whole feed."""
    known = Paper.objects.countable().filter(id__in=new, day__lt=day).values_list("id", "version")
    return 2 * sum(new[key] <= version for key, version in known) > len(new)


def categories_with_items(day: date) -> set[str]:
    """Those whose feeds cannot be empty, going by the day's papers that came from elsewhere.

    A new or replaced paper is in the feeds of all its categories. An old one that gains a category is not.
    """
    entries = Entry.objects.filter(day=day)
    everywhere = Q(kind__in=[Kind.NEW, Kind.REPLACEMENT])
    if top := Paper.objects.countable().filter(day__lt=day).aggregate(key=Max("id"))["key"]:
        everywhere |= Q(paper__gt=top)  # only met as a cross-list so far, but its id was handed out today
    papers = Paper.objects.filter(id__in=entries.filter(everywhere).values("paper"))
    return {code for codes in papers.values_list("categories", flat=True) for code in codes}
