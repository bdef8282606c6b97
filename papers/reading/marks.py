"""Marking papers read, and taking that back. Marks are only added or removed, so presses cannot collide."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from papers.reading.models import ReadMark
from papers.reading.unread import recent_span


@transaction.atomic
def mark_read(*, user: User, papers: Mapping[date, Sequence[int]]) -> None:
    """Takes the keys of papers, by the day on which they were listed."""
    now = timezone.now()
    ReadMark.objects.bulk_create(
        ReadMark(user=user, day=day, papers=list(keys), made_at=now) for day, keys in papers.items() if keys
    )
    if span := recent_span():
        ReadMark.objects.filter(user=user, day__lt=span[0]).delete()


def undo_marking(*, user: User, made_at: datetime) -> None:
    ReadMark.objects.filter(user=user, made_at=made_at).delete()


def mark_unread(*, user: User, day: date) -> None:
    ReadMark.objects.filter(user=user, day=day).delete()
