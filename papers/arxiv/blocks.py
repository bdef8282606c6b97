"""Listing days from the order of ids.

arXiv hands out ids as it announces papers, so each listing is one rising block of them. A datestamp is the
day of a paper's last change, which is never before its listing. So the best that is known of a paper's
listing day is the earliest datestamp among all ids at or above its own.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from papers import schedule
from papers.ids import ArxivId

_LONGEST_BREAK = timedelta(days=5)  # between an announcement and its listing day
_USUAL_MODERATION = timedelta(days=14)


@dataclass(frozen=True)
class Block:
    day: date
    above: int  # its papers' keys are greater than this
    top: int  # and at most this


def find_blocks(stamped_keys: Iterable[tuple[date, int]]) -> list[Block]:
    """Oldest first. The first block also holds everything older, so its day is not to be trusted."""
    tops: dict[date, int] = {}
    for stamp, key in stamped_keys:
        day = schedule.weekday_up_to(stamp)  # nothing is listed at a weekend
        tops[day] = max(key, tops.get(day, 0))
    blocks: list[Block] = []
    for day, top in sorted(tops.items()):
        above = blocks[-1].top if blocks else 0
        if top > above:
            blocks.append(Block(day, above, top))
    return blocks


def day_of(key: int, blocks: Sequence[Block]) -> date:
    """For a key no higher than the last block's top."""
    return blocks[bisect_left(blocks, key, key=lambda block: block.top)].day


def could_be_new(arxiv_id: ArxivId, submitted: datetime | None, *, since: date) -> bool:
    """False if both its id's month and its first submission are well before a day."""
    announced = since - _LONGEST_BREAK
    return arxiv_id.is_new_style and (
        (arxiv_id.year, arxiv_id.month) >= (announced.year, announced.month)
        or (submitted is not None and submitted.date() >= since - _USUAL_MODERATION)
    )
