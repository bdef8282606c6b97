"""Reading the day's feeds, one category at a time."""

import hashlib
from collections import deque
from datetime import date

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from papers import formats, schedule, taxonomy
from papers.arxiv import days
from papers.arxiv.client import Answer, Client
from papers.arxiv.errors import FetchFailed, NotThere, ServiceDown
from papers.arxiv.models import FeedRead
from papers.arxiv.progress import show
from papers.imports import feed_checks
from papers.listing_states import complete_listings
from papers.records import Kind

CATEGORIES = tuple(taxonomy.CATEGORIES)
TIMEOUT = 20  # seconds
PATIENCE = 3  # feeds in a row that fail, or are of another day, before the rest are left for later
PROBES = ("cs.LG", "math.AG", "quant-ph")  # busy ones, of three fields

Outcome = FeedRead.Outcome


def feeds_to_read(day: date) -> list[str]:
    """Those tried least lately come first, so that a few that keep failing cannot hold up the others."""
    # An empty feed may only be early, as when arXiv's announcement is delayed.
    done = (Outcome.WHOLE, Outcome.EMPTY, Outcome.PART) if days.is_complete(day) else (Outcome.WHOLE,)
    tried = dict(FeedRead.objects.filter(day=day).order_by("at").values_list("category", "outcome"))
    untried = [code for code in CATEGORIES if code not in tried]
    return untried + [code for code, outcome in tried.items() if outcome not in done and code in CATEGORIES]


def read_feeds(client: Client) -> None:
    """Raises `FetchFailed` if it gave up before the last feed."""
    day = days.latest_due()
    codes = feeds_to_read(day)
    if day in days_with_only_empty_feeds():  # a holiday, or a late announcement, which a busy feed shows
        codes = [code for code in codes if code in PROBES]
    if _read_each(client, day, deque(codes)):
        _read_each(client, day, deque(_distrust_empty_feeds(day)))


def _read_each(client: Client, day: date, codes: deque[str]) -> bool:
    """False if it left the rest for later."""
    strikes = 0
    if codes:
        client.progress.say(f"Reading {len(codes)} feed(s) for the listing of {day}.")
    while codes:
        code = codes.popleft()
        show(activity=f"reading category {len(CATEGORIES) - len(codes)} of {len(CATEGORIES)}")
        try:
            answer = client.get(f"{settings.ARXIV_RSS_URL}/rss/{code}", formats.Format.FEED, timeout=TIMEOUT)
        except FetchFailed as failure:
            _note_failure(day, code)
            strikes = 0 if isinstance(failure, NotThere) else strikes + 1
            if strikes >= PATIENCE or isinstance(failure, ServiceDown):
                raise
            continue
        strikes = 0 if _file_feed(client, code, answer, expected_day=day, unread=codes) else strikes + 1
        if strikes >= PATIENCE:
            client.progress.say(f"The feeds are dated {answer.document.day}, so they are left for now.")
            return False
    return True


def _distrust_empty_feeds(day: date) -> list[str]:
    """Count as failed those that another feed or the harvest contradicts, and return their categories."""
    empty = FeedRead.objects.filter(day=day, outcome=Outcome.EMPTY)
    if not empty.exists():
        return []
    wrong = empty.filter(category__in=feed_checks.categories_with_items(day))
    codes = list(wrong.values_list("category", flat=True))
    wrong.update(outcome=Outcome.FAILED)
    return codes


def complete_days_read_in_full() -> None:
    for day in {*days.incomplete_days(), days.latest_due()}:
        _distrust_empty_feeds(day)
    read = _days_when_all_feeds_were(Outcome.WHOLE, Outcome.EMPTY) - days_with_only_empty_feeds()
    complete_listings(days=read.intersection(days.incomplete_days()))


def days_with_only_empty_feeds() -> set[date]:
    return _days_when_all_feeds_were(Outcome.EMPTY)


def _days_when_all_feeds_were(*outcomes: str) -> set[date]:
    reads = FeedRead.objects.filter(category__in=CATEGORIES, outcome__in=outcomes)
    return {day for day, count in reads.values_list("day").annotate(Count("id")) if count == len(CATEGORIES)}


def _file_feed(client: Client, code: str, answer: Answer, *, expected_day: date, unread: deque[str]) -> bool:
    """File a feed under its own date. False if that date is of no use, so that the others' will not be."""
    day = answer.document.day
    assert day  # a feed without one is unreadable
    if day != expected_day:
        _note_failure(expected_day, code)
        is_announced = schedule.is_weekday(day) and schedule.announced_at(day) <= timezone.now()
        if not is_announced or code not in feeds_to_read(day):
            return False
    if _repeats_an_earlier_feed(code, answer, day) or feed_checks.were_new_earlier(
        feed_checks.new_versions(answer.records), day
    ):
        client.progress.failed(answer.url, f"the feed is stale: it repeats earlier papers under {day}")
        _note_failure(day, code)
        return True
    if answer.records:
        unread.extend([early for early in _forget_early_feeds(day) if early not in (code, *unread)])
    days.store_fetched(answer.records, day=day)
    if answer.document.is_cut_short:
        client.progress.failed(answer.url, "arXiv has cut the feed short, so the harvest must finish it")
    _note_read(day, code, answer)
    return True


def _forget_early_feeds(day: date) -> list[str]:
    """Those that were empty before the day's first feed with items may have come before the announcement."""
    reads = FeedRead.objects.filter(day=day, category__in=CATEGORIES)
    if reads.filter(outcome__in=[Outcome.WHOLE, Outcome.PART]).exists():
        return []
    early = reads.filter(outcome=Outcome.EMPTY).order_by("at")
    codes = list(early.values_list("category", flat=True))
    early.delete()
    return codes


def _fingerprint(answer: Answer) -> str:
    items = sorted(f"{record.id.text} {record.version} {record.kind}" for record in answer.records)
    return hashlib.sha256("\n".join(items).encode()).hexdigest() if items else ""


def _repeats_an_earlier_feed(code: str, answer: Answer, day: date) -> bool:
    same = FeedRead.objects.filter(category=code, day__lt=day, fingerprint=_fingerprint(answer))
    return bool(answer.records) and same.exists()


def _note_read(day: date, code: str, answer: Answer) -> None:
    is_part = answer.document.is_cut_short or answer.bad_records
    read = {
        "outcome": Outcome.PART if is_part else Outcome.WHOLE if answer.records else Outcome.EMPTY,
        "at": timezone.now(),
        "fingerprint": _fingerprint(answer),
        "new_keys": sorted({record.id.key for record in answer.records if record.kind is Kind.NEW}),
    }
    FeedRead.objects.update_or_create(day=day, category=code, defaults=read)


def _note_failure(day: date, code: str) -> None:
    """What an earlier attempt found still stands."""
    tried = {"at": timezone.now()}
    FeedRead.objects.update_or_create(
        day=day, category=code, defaults=tried, create_defaults=tried | {"outcome": Outcome.FAILED}
    )
