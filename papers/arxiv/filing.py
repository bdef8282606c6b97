"""What a finished harvest tells: which day listed each paper, and which days are complete or absent."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from django.db import transaction
from django.db.models import Max, QuerySet

from papers import schedule
from papers.arxiv import days, feeds
from papers.arxiv.blocks import Block, could_be_new, day_of, find_blocks
from papers.arxiv.models import FeedRead, Sighting
from papers.edition import expire_pages, lock_papers
from papers.ids import parse_id
from papers.listing_states import complete_listings, mark_absent, reopen_listing, void_listings
from papers.models import Entry, Listing, Paper
from papers.records import DaySource, Kind, Record


def highest_harvested() -> int:
    return Sighting.objects.filter(is_recent=True).aggregate(key=Max("paper_key"))["key"] or 0


def file_harvest(*, first: date, last: date, earlier_top: int | None) -> None:
    """For the listing days from `first` to `last`. Doing it again changes nothing.

    Given the highest key of earlier harvests, a latest day that has grown past it is left incomplete.
    """
    blocks = _blocks()
    _take_back_stale_feeds(blocks)
    keys = Sighting.objects.filter(is_recent=True).values_list("paper_key", flat=True)
    harvested = {day_of(key, blocks) for key in keys.iterator()}
    listed = {day for day in harvested if first <= day <= last}
    _file_new_papers(blocks, listed)
    for day in set(_unfiled_changes().filter(datestamp__in=listed).values_list("datestamp", flat=True)):
        _file_changes(day)
    days.account_for_every_weekday()  # before any is complete, so that none settles across a gap
    empty = feeds.days_with_only_empty_feeds()
    # Such feeds were early. Read again, they have the day's exact cross-lists and replacements.
    FeedRead.objects.filter(day__in=listed & empty).delete()
    is_growing = earlier_top is not None and highest_harvested() > earlier_top
    complete_listings(days=listed - {max(harvested)} if is_growing else listed)
    feeds.complete_days_read_in_full()
    for listing in days.incomplete_listings().filter(day__range=(first, last)):
        if listing.day < max(harvested, default=date.min) or listing.day in empty - listed:
            _stop_waiting_for(listing.day)


def _stop_waiting_for(day: date) -> None:
    if Paper.objects.countable().filter(day=day).exists():
        void_listings(days=[day])  # it has papers that arXiv's records do not bear out
    else:
        mark_absent(day=day)


def _blocks() -> list[Block]:
    stamps = Sighting.objects.filter(is_recent=True).values_list("datestamp").annotate(Max("paper_key"))
    # A feed's ids mark the top of its day even if those papers have been changed since.
    read = [(day, keys[-1]) for day, keys in FeedRead.objects.values_list("day", "new_keys") if keys]
    return find_blocks([*stamps, *read])


def _take_back_stale_feeds(blocks: list[Block]) -> None:
    """A feed read after a gap had no earlier ids to be compared with. Now it has."""
    for read in FeedRead.objects.exclude(new_keys=[]):
        top_before = max((block.top for block in blocks if block.day < read.day), default=0)
        if read.new_keys[-1] <= top_before and _follows_a_gap(read.day):
            with transaction.atomic():
                lock_papers()
                Paper.objects.filter(id__in=read.new_keys, day=read.day).update(day_source=DaySource.HARVEST)
                # Its new papers' entries move with them, when they are filed.
                Entry.objects.filter(day=read.day, category=read.category).exclude(
                    paper__day=read.day
                ).delete()
                reopen_listing(day=read.day)
                read.delete()
                expire_pages()


def _follows_a_gap(day: date) -> bool:
    decided = (Listing.State.COMPLETE, Listing.State.ABSENT, Listing.State.VOID)
    earlier = Listing.objects.filter(day__lt=day)
    return (
        not earlier.filter(day=schedule.previous_weekday(day), state__in=decided).exists()
        or earlier.filter(state=Listing.State.INCOMPLETE).exists()
    )


def _file_new_papers(blocks: list[Block], listed: set[date]) -> None:
    if not listed:
        return
    above = next(block.above for block in blocks if block.day in listed)
    sighted = Sighting.objects.filter(paper_key__gt=above, paper_key__lte=blocks[-1].top)
    candidates = Paper.objects.filter(id__in=sighted.values("paper_key")).exclude(day_source=DaySource.STATED)
    unfiled: dict[date, list[int]] = defaultdict(list)
    for key, filed_on, source in candidates.values_list("id", "day", "day_source"):
        day = day_of(key, blocks)
        if day in listed and (filed_on is None or source == DaySource.ESTIMATE or day < filed_on):
            unfiled[day].append(key)
    for day in sorted(unfiled, reverse=True):
        days.store_fetched(as_new_on(day, Paper.objects.in_bulk(unfiled[day]).values()), day=day)


def as_new_on(day: date, papers: Iterable[Paper]) -> list[Record]:
    """Without those that are too old for it."""
    return [
        _record(paper, day, Kind.NEW)
        for paper in papers
        if could_be_new(parse_id(paper.arxiv_id), _first_submitted(paper), since=day)
    ]


def _unfiled_changes() -> QuerySet[Sighting]:
    return Sighting.objects.exclude(replaced_from=None, added_categories="")


def _file_changes(day: date) -> None:
    """Replacements and late cross-lists. Where a category's feed was read, it alone says what they were."""
    changes = _unfiled_changes().filter(datestamp=day)
    papers = Paper.objects.filter(id__in=changes.values("paper_key")).exclude(day__gte=day).in_bulk()
    outcomes = (FeedRead.Outcome.WHOLE, FeedRead.Outcome.EMPTY)
    read = set(FeedRead.objects.filter(day=day, outcome__in=outcomes).values_list("category", flat=True))
    replaced_on: dict[int, set[date]] = defaultdict(set)
    earlier = Entry.objects.filter(paper__in=papers, kind=Kind.REPLACEMENT, day__lt=day)
    for key, listed in earlier.values_list("paper", "day"):
        replaced_on[key].add(listed)
    records = []
    for change in changes.filter(paper_key__in=papers):
        paper, since = papers[change.paper_key], change.replaced_from
        if since and not any(listed >= since for listed in replaced_on[paper.id]):
            if not read.issuperset(paper.categories):
                records.append(_record(paper, day, Kind.REPLACEMENT))
        elif unread := set(change.added_categories.split()) - read:
            records.append(_record(paper, day, Kind.CROSS_LIST, tuple(sorted(unread))))
    days.store_fetched(records, day=day)
    changes.update(replaced_from=None, added_categories="")


def _first_submitted(paper: Paper) -> datetime | None:
    return datetime.fromisoformat(paper.versions[0]["submitted"]) if paper.versions else None


def _record(paper: Paper, day: date, kind: Kind, cross_listed_in: tuple[str, ...] = ()) -> Record:
    """A stored paper as it is, with a place in a listing."""
    return Record(
        id=parse_id(paper.arxiv_id),
        title=paper.title,
        abstract=paper.abstract,
        authors=paper.authors_raw if isinstance(paper.authors_raw, str) else tuple(paper.authors_raw),
        categories=tuple(paper.categories),
        version=paper.version,
        day=day,
        day_source=DaySource.HARVEST,
        kind=kind,
        cross_listed_in=cross_listed_in,
    )
