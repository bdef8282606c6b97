"""Harvesting OAI-PMH a week of datestamps at a time: forward to today, and back as far as is needed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import F

from papers import formats, schedule
from papers.arxiv import days, filing
from papers.arxiv.blocks import could_be_new
from papers.arxiv.client import Client
from papers.arxiv.errors import FetchFailed
from papers.arxiv.models import Backfill, Checkpoint, Sighting
from papers.arxiv.progress import show
from papers.models import Listing, Paper
from papers.records import Record

TIMEOUT = 120  # seconds
ATTEMPTS = 3  # at one week, if its resumption token keeps expiring
MOST_PAGES = 3_000  # for one week: more than all of arXiv
LAST_VERSION_ANNOUNCED = 5
DAY, WEEK = timedelta(days=1), timedelta(days=7)
# Older papers pile onto the first listing of a harvest, so its first week yields no listings.
LEAD_IN = WEEK


def is_harvest_due() -> bool:
    checkpoint = Checkpoint.objects.first()
    return (
        checkpoint is None
        or checkpoint.good_through != days.today()
        or not days.is_complete(days.latest_due())
        or days.incomplete_listings().exists()
        or _lacks_history(checkpoint)
    )


def catch_up(client: Client, *, wants_agreement: bool) -> None:
    """A harvest may hold only part of its latest day. With `wants_agreement`, two must end on the same id.

    A first run never waits for that: until the first trade, prices follow whatever comes later.
    """
    is_first = not Checkpoint.objects.exclude(good_through=None).exists()
    earlier_top = filing.highest_harvested() if wants_agreement and not is_first else None
    _harvest_to_today(client, earlier_top)
    _harvest_history(client, earlier_top)


def _harvest_to_today(client: Client, earlier_top: int | None) -> None:
    began = days.today()
    checkpoint = _checkpoint()
    start: date | None = checkpoint.resume_from
    client.progress.say(f"Harvesting the changes since {start}.")
    while start:
        until = start + WEEK - DAY if start + 2 * WEEK < began else None
        if latest := _harvest_span(client, start, until):
            # From what has been seen and not from the clock, in case the service is running late.
            checkpoint.resume_from = max(checkpoint.resume_from, min(latest, began) - DAY)
            checkpoint.save()
        start = until + DAY if until else None
    checkpoint.good_through = began
    awaited = days.incomplete_days()
    _file(checkpoint, earlier_top)
    # The next harvest asks once more for days that this one found empty, in case it skipped them.
    if absent := Listing.objects.filter(day__in=awaited, state=Listing.State.ABSENT).order_by("day").first():
        checkpoint.resume_from = min(checkpoint.resume_from, absent.day)
        checkpoint.save()


def _harvest_history(client: Client, earlier_top: int | None) -> None:
    """Earlier weeks, latest first."""
    checkpoint = _checkpoint()
    while _lacks_history(checkpoint):
        start = checkpoint.covered_from - WEEK
        client.progress.say(f"Harvesting the week from {start}, for earlier listings.")
        _harvest_span(client, start, checkpoint.covered_from - DAY)
        checkpoint.covered_from = start
        _file(checkpoint, earlier_top)


def _checkpoint() -> Checkpoint:
    earliest, first = days.horizon() - LEAD_IN, days.latest_due() - LEAD_IN
    checkpoint, _ = Checkpoint.objects.get_or_create(
        pk=1, defaults={"covered_from": first, "resume_from": first}
    )
    checkpoint.covered_from = max(checkpoint.covered_from, earliest)
    checkpoint.resume_from = max(checkpoint.resume_from, earliest)
    return checkpoint


def _trusted_from(checkpoint: Checkpoint) -> date:
    return checkpoint.covered_from + LEAD_IN


def _lacks_history(checkpoint: Checkpoint) -> bool:
    trusted_from, horizon = _trusted_from(checkpoint), days.horizon()
    in_hand = Listing.objects.filter(
        day__gte=horizon, state__in=[Listing.State.COMPLETE, Listing.State.INCOMPLETE]
    )
    return trusted_from > horizon and (
        in_hand.count() < days.HISTORY or days.incomplete_listings().filter(day__lt=trusted_from).exists()
    )


def _file(checkpoint: Checkpoint, earlier_top: int | None) -> None:
    assert checkpoint.good_through
    trusted_from = _trusted_from(checkpoint)
    filing.file_harvest(first=trusted_from, last=checkpoint.good_through, earlier_top=earlier_top)
    if waiting := days.incomplete_listings().filter(day__gte=trusted_from).first():
        checkpoint.resume_from = min(checkpoint.resume_from, waiting.day)
    checkpoint.save()  # only now, so that a run killed while filing does it again


def _harvest_span(client: Client, start: date, until: date | None) -> date | None:
    """Store every record of a span of datestamps, and return the latest datestamp among them."""
    stamps = set()
    show(activity=(activity := f"reading its records from {start.day} {start:%B}"))
    for number, records in enumerate(pages(client, start, until), 1):
        _store_page(records)
        stamps |= {record.datestamp for record in records if record.datestamp}
        show(activity=f"{activity}, page {number}")
    return max(stamps, default=None)


def pages(client: Client, start: date, until: date | None) -> Iterator[list[Record]]:
    """The records of a span of datestamps. If a token expires, the span's first pages come again."""
    first_query = {"metadataPrefix": "arXivRaw", "from": str(start)}
    if until:
        first_query["until"] = str(until)
    query, attempts, tokens = first_query, 1, set[str]()
    while len(tokens) < MOST_PAGES:
        url = f"{settings.ARXIV_OAI_URL}?{urlencode({'verb': 'ListRecords'} | query)}"
        try:
            answer = client.get(url, formats.Format.OAI, timeout=TIMEOUT, insist=query is not first_query)
        except formats.OaiError as error:
            if error.code == "noRecordsMatch" and query is first_query:
                return
            reason = f"the harvest was refused with {error.code[:40]!r}"
            client.progress.failed(url, reason)
            if query is first_query or attempts == ATTEMPTS:
                raise FetchFailed(reason) from error
            query, attempts, tokens = first_query, attempts + 1, set()
            continue
        yield answer.records
        token = answer.document.resumption_token
        if not token:
            return
        if token in tokens:
            break
        tokens.add(token)
        query = {"resumptionToken": token}
    reason = "the harvest's pages never end"
    client.progress.failed(url, reason)
    raise FetchFailed(reason)


def is_new_since(record: Record, day: date) -> bool:
    """Whether a listing from that day on could have announced it."""
    return could_be_new(record.id, record.versions[0].submitted if record.versions else None, since=day)


def is_recent(record: Record) -> bool:
    """Young enough to have been new at about its datestamp."""
    return record.datestamp is not None and is_new_since(record, record.datestamp)


def store_details(records: Iterable[Record]) -> None:
    """No listing day is known until the harvest has finished."""
    days.store_fetched([replace(record, day=None) for record in records])


def _store_page(records: list[Record]) -> None:
    stored = Paper.objects.filter(id__in=[record.id.key for record in records])
    categories = dict(stored.values_list("id", "categories"))
    # A paper that changes while earlier listings are being fetched moves out of the weeks still to come.
    earliest = min(
        [
            days.horizon() - LEAD_IN,
            *Backfill.objects.filter(reached__gt=F("floor")).values_list("floor", flat=True),
        ]
    )
    wanted, sightings = [], []
    for record in records:
        key, replaced_from = record.id.key, _replaced_from(record)
        if not (key in categories or replaced_from or is_new_since(record, earliest)):
            continue  # an old paper that is not here, and that no listing announced
        wanted.append(record)
        if record.datestamp:
            added = [code for code in record.categories if code not in categories.get(key, [code])]
            sightings.append(
                Sighting(
                    datestamp=record.datestamp,
                    paper_key=key,
                    is_recent=is_recent(record),
                    replaced_from=replaced_from,
                    added_categories=" ".join(added),
                )
            )
    # First, because storing the papers forgets which categories they had before.
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)
    store_details(wanted)


def _replaced_from(record: Record) -> date | None:
    """The first day that could have listed its latest version, if that is what the datestamp is about."""
    if not (
        record.versions and record.datestamp and 1 < record.versions[-1].number <= LAST_VERSION_ANNOUNCED
    ):
        return None
    day = schedule.listing_day_for_submission(record.versions[-1].submitted)
    return min(day, record.datestamp) if record.datestamp - day < WEEK else None
