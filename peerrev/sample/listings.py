"""The sample's twelve listings, and publishing them one at a time.

A call must be able to end, so while a player has one open, later listings repeat some of their papers.
"""

import json
from datetime import date
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from market.models import Call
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
_FIRST_REPEAT, _REPEATS_A_DAY = 90_200, 20  # so that a month's stay below 91,000


@cache
def _papers() -> list[dict[str, Any]]:
    table = files("peerrev.sample") / "data/papers.jsonl"
    return [json.loads(line) for line in table.read_text(encoding="utf-8").splitlines()]


def _published_days() -> list[date]:
    own = Paper.objects.filter(arxiv_id__contains=".90", day__isnull=False)
    return list(own.dates("day", "day"))


def count_published() -> int:
    return len(_published_days())


def next_listing() -> int | None:
    """The number of the first listing still held back, or of a repeat that an open call waits for."""
    number = count_published() + 1
    is_awaited = Call.objects.open().filter(player__user__is_sample=False)
    return number if number <= LISTINGS or is_awaited.exists() else None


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
            for serial, paper in _numbered_papers(number, day)
        ]
    )
    complete_listings(days=[day])
    settle_and_open()
    return day


def _numbered_papers(number: int, day: date) -> list[tuple[int, dict[str, Any]]]:
    if number <= LISTINGS:
        return [each for each in enumerate(_papers(), _FIRST_NUMBER) if each[1]["listing"] == number]
    drawn = Random(number).sample(_papers(), len(_papers()) // LISTINGS)
    return list(enumerate(drawn, _FIRST_REPEAT + _REPEATS_A_DAY * day.day))


def _first_day() -> date:
    """So that the last listing falls on today, or on the Friday before a weekend."""
    day = schedule.next_weekday(timezone.localdate())
    for _ in range(LISTINGS):
        day = schedule.previous_weekday(day)
    return day
