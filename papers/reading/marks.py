"""Marking papers read, and taking that back. Marks are only added or removed, so presses cannot collide."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from papers.reading.models import ReadMark
from papers.reading.unread import recent_span


@transaction.atomic
def mark_read(
    *, user: User, papers: Mapping[date, Sequence[int]], picks: Mapping[date, list[int]] | None = None
) -> None:
    """Takes the keys of papers, and of the reader's picks, by the day on which they were listed."""
    now, marks = timezone.now(), []
    for day, keys in papers.items():
        picked = (picks or {}).get(day, [])
        covers_a_pick = not set(picked).isdisjoint(keys)
        marks.append(
            ReadMark(
                user=user, day=day, papers=list(keys), picks=picked if covers_a_pick else [], made_at=now
            )
        )
    ReadMark.objects.bulk_create(mark for mark in marks if mark.papers)
    if span := recent_span():
        ReadMark.objects.filter(user=user, day__lt=span[0]).delete()


def undo_marking(*, user: User, made_at: datetime) -> None:
    ReadMark.objects.filter(user=user, made_at=made_at).delete()


def mark_unread(*, user: User, day: date, made_by: datetime | None = None) -> None:
    """With `made_by`, later marks stay."""
    marks = ReadMark.objects.filter(user=user, day=day)
    (marks.filter(made_at__lte=made_by) if made_by else marks).delete()
