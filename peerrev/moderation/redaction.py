"""Taking a person's name out of what others wrote in their reports."""

import re
from typing import Any

from accounts.models import User
from peerrev.moderation.models import Report

MARK = "[removed]"


def mentions_of(name: str) -> re.Pattern[str]:
    """In any letter case, but not inside a longer word."""
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def redact(name: str, **which: Any) -> list[Report]:
    """Call inside a transaction. Returns the reports that it changed, of those that `which` filters for."""
    # Not narrowed by `icontains`, which on SQLite knows the case of unaccented letters only.
    pattern, reports = mentions_of(name), Report.objects.filter(**which)
    keys = [key for key, text in reports.values_list("id", "text").iterator() if pattern.search(text)]
    changed = list(Report.objects.filter(id__in=keys).select_for_update(no_key=True).order_by("id"))
    for report in changed:
        report.text = pattern.sub(MARK, report.text)
        report.save(update_fields=["text"])
    return changed


def redact_account(user: User) -> None:
    """An older report cannot mean this handle. Nor can signing up as a word and leaving erase that word."""
    if user.email:
        redact(user.email)
    redact(user.username, created_at__gte=user.date_joined)
