"""Where a row is on the desk, and what the log says about it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model
from django.urls import NoReverseMatch, reverse

from accounts.models import ModerationEntry
from accounts.moderation_log import entries_about
from papers.models import Edition

LONGEST_HISTORY = 30


@dataclass(frozen=True)
class Logged:
    entry: ModerationEntry
    name: str = ""  # of its target, today
    url: str = ""


def desk_url(row: Model) -> str:
    """Its own page, or failing that the front page."""
    try:
        return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    except NoReverseMatch:
        return reverse("admin:index")


def history_of(row: Model) -> list[Logged]:
    entries = entries_about(row)
    return [Logged(entry) for entry in entries.select_related("moderator").order_by("-id")[:LONGEST_HISTORY]]


def with_targets(entries: Sequence[ModerationEntry]) -> list[Logged]:
    """The log holds ids. This looks their names up, in one query for each kind."""
    keys = defaultdict(set)
    for entry in entries:
        keys[entry.target_type].add(entry.target_id)
    targets = {
        (label, str(row.pk)): row
        for label, ids in keys.items()
        for row in apps.get_model(label)._base_manager.filter(pk__in=ids)
    }
    return [_logged(entry, targets.get((entry.target_type, entry.target_id))) for entry in entries]


def _logged(entry: ModerationEntry, target: Model | None) -> Logged:
    if target is None:
        return Logged(entry, f"{entry.target_type.partition('.')[2]} {entry.target_id}, since deleted")
    return Logged(entry) if isinstance(target, Edition) else Logged(entry, str(target), desk_url(target))
