"""Taking a person's name out of what others wrote in their reports."""

import re
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from peerrev.moderation.models import Report, ReportedComment

MARK = "[removed]"


def mentions_of(name: str) -> re.Pattern[str]:
    """In any letter case, but not inside a longer word."""
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def redact(name: str, **which: Any) -> list[Report | ReportedComment]:
    """From the reports that `which` filters for, and the comments that they quote. Returns what it changed.

    Call inside a transaction.
    """
    reports = Report.objects.filter(**which)
    quoted = ReportedComment.objects.filter(id__in=reports.values("comment"))
    return [*_redact(name, quoted), *_redact(name, reports)]


def _redact(name: str, rows: QuerySet[Any]) -> list[Any]:
    # Not narrowed by `icontains`, which on SQLite knows the case of unaccented letters only.
    pattern = mentions_of(name)
    keys = [key for key, text in rows.values_list("id", "text").iterator() if pattern.search(text)]
    changed = list(rows.filter(id__in=keys).select_for_update(no_key=True).order_by("id"))
    for row in changed:
        row.text = pattern.sub(MARK, row.text)
        row.save(update_fields=["text"])
    return changed


def redact_account(user: User) -> None:
    """An older report cannot mean this handle. Nor can signing up as a word and leaving erase that word."""
    if user.email:
        redact(user.email)
    redact(user.username, created_at__gte=user.date_joined)
