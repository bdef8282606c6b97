"""Earlier listings for the charts, harvested a week at a time whenever no round needs arXiv.

A paper's listing day follows from the ids and datestamps of all later papers (see `blocks`), and a paper
that has been changed since has a later datestamp. So a pass starts from today, and goes back.
"""

import logging
from contextlib import closing
from datetime import date, timedelta

from django.conf import settings
from django.db.models import Max, Min
from django.utils import timezone

from papers import schedule
from papers.arxiv import days, filing, harvest
from papers.arxiv.blocks import Block, find_blocks
from papers.arxiv.client import Client
from papers.arxiv.errors import FetchFailed
from papers.arxiv.models import Backfill
from papers.arxiv.progress import Progress
from papers.arxiv.rounds import SLOWEST_RETRY, is_arxiv_free
from papers.arxiv.run_lock import run_lock
from papers.edition import is_live
from papers.imports.storing import BATCH_SIZE, store_records
from papers.listing_states import complete_listings, mark_absent
from papers.models import Listing, Paper
from papers.records import DaySource

logger = logging.getLogger("papers.arxiv")

CLEAR_OF_A_ROUND = timedelta(minutes=20)  # so that a slow week cannot hold up the night's listing
DAYS_A_LISTING = 1.5  # seven to five, and room for holidays


def fetch_an_earlier_week() -> bool:
    """For the schedule to call often. Says whether it fetched one."""
    if not is_live() or _missing() <= 0 or days.incomplete_listings().exists():
        return False
    if not is_arxiv_free(for_the_next=CLEAR_OF_A_ROUND):
        return False
    with run_lock() as is_ours:
        state = _current_pass() if is_ours else None
        if state is None or state.is_finished or (state.retry_at and state.retry_at > timezone.now()):
            return False
        try:
            _harvest_week(state)
        except FetchFailed:
            Backfill.objects.update(retry_at=timezone.now() + SLOWEST_RETRY)
            return False
        _file_trusted_days(state)
        state.save()  # only now, so that a process killed on the way does this week again
    logger.info("Harvested the week from %s, for earlier listings.", state.reached)
    return True


def _missing() -> int:
    return int(settings.HISTORY_LISTINGS) - Listing.objects.filter(state=Listing.State.COMPLETE).count()


def _first_day() -> date:
    decided = Listing.objects.exclude(state=Listing.State.PARTIAL)
    return decided.aggregate(day=Min("day"))["day"] or days.today()


def _current_pass() -> Backfill:
    """A new one if more listings are wanted than the last was begun for."""
    if state := Backfill.objects.filter(wanted__gte=settings.HISTORY_LISTINGS).first():
        return state
    floor = _first_day() - timedelta(days=round(_missing() * DAYS_A_LISTING)) - harvest.WEEK - harvest.LEAD_IN
    state = Backfill(pk=1, wanted=settings.HISTORY_LISTINGS, floor=floor, reached=days.today() + harvest.DAY)
    state.save()
    return state


def _harvest_week(state: Backfill) -> None:
    start = state.reached - harvest.WEEK
    with closing(Client(Progress(is_quiet=True))) as client:
        for records in harvest.pages(client, start, state.reached - harvest.DAY):
            for record in filter(harvest.is_recent, records):
                stamp = str(record.datestamp)
                state.highest_keys[stamp] = max(record.id.key, state.highest_keys.get(stamp, 0))
            harvest.store_details(record for record in records if harvest.is_new_since(record, state.floor))
    state.reached = start


def _file_trusted_days(state: Backfill) -> None:
    """Latest first, and never as incomplete, so that no round takes one for a gap and waits for it."""
    first = _first_day()
    stamps = [(date.fromisoformat(stamp), key) for stamp, key in state.highest_keys.items()]
    known = Paper.objects.countable().filter(day=first).values_list("day").annotate(Max("id"))
    blocks = {block.day: block for block in find_blocks([*stamps, *known]) if block.above}
    for day in reversed(schedule.weekdays(state.reached + harvest.LEAD_IN, first - harvest.DAY)):
        # With nothing harvested before it, a day would be given every older paper.
        if _missing() <= 0 or day < min(blocks, default=date.max):
            return
        if day in blocks:
            _file(blocks[day])
        if not complete_listings(days=[day]):
            mark_absent(day=day)


def _file(block: Block) -> None:
    papers = Paper.objects.filter(id__gt=block.above, id__lte=block.top).exclude(day_source=DaySource.STATED)
    records = filing.as_new_on(block.day, papers)
    for start in range(0, len(records), BATCH_SIZE):
        store_records(records[start : start + BATCH_SIZE])
