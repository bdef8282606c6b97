"""The sample's twelve listings, and publishing them one at a time."""

import json
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

from django.db import transaction
from django.utils import timezone

from market.opening import settle_and_open
from papers import schedule, taxonomy
from papers.ids import parse_id
from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from papers.models import Paper
from papers.records import Record

LISTINGS = 12
HELD_BACK = 4
_FIRST_NUMBER = 90_001  # far above any real month's ids


@cache
def _papers() -> list[dict[str, Any]]:
    table = files("peerrev.sample") / "data/papers.jsonl"
    return [json.loads(line) for line in table.read_text(encoding="utf-8").splitlines()]


def _published_days() -> list[date]:
    own = Paper.objects.filter(arxiv_id__contains=".90", day__isnull=False)
    return list(own.dates("day", "day"))


def next_listing() -> int | None:
    """The number of the first listing still held back."""
    number = len(_published_days()) + 1
    return number if number <= LISTINGS else None


@transaction.atomic
def publish(*, number: int) -> date | None:
    """Publish and settle a listing, and return its day; or nothing, if it is not the next one."""
    if number != next_listing():
        return None
    days = _published_days()
    day = schedule.next_weekday(days[-1]) if days else _first_day()
    store_records(
        [
            Record(
                id=parse_id(f"{day:%y%m}.{serial}"),
                title=paper["title"],
                abstract=paper["abstract"],
                authors=tuple(paper["authors"]),
                categories=taxonomy.canonical_categories(paper["categories"]),
                day=day,
            )
            for serial, paper in enumerate(_papers(), _FIRST_NUMBER)
            if paper["listing"] == number
        ]
    )
    complete_listings(days=[day])
    settle_and_open()
    return day


def _first_day() -> date:
    """So that the last listing falls on today, or on the Friday before a weekend."""
    day = schedule.next_weekday(timezone.localdate())
    for _ in range(LISTINGS):
        day = schedule.previous_weekday(day)
    return day
