"""Undoing an import, and forgetting one."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from papers.library.models import Import, ImportRow, LibraryItem, OwnEntry, SavedPaper
from papers.library.notes import set_note
from papers.library.own_entries import revise
from papers.library.revisions import lock_library, raise_revision
from papers.library.tagging import drop_unused_tags

from .batches import batches
from .summary import Fills

UNDO_WITHIN = timedelta(days=30)
PREVIEW_KEPT = timedelta(days=1)
MOST_KEPT, MOST_PREVIEWS = 50, 3  # for one reader

State = Import.State
_PREVIEWS = Q(state__in=[State.RECEIVING, State.CHECKING, State.READY])
_UPDATES = Q(outcome=ImportRow.Outcome.UPDATE, is_applied=True)


def undo_import(*, source: Import) -> None:
    """Safe to repeat. A paper stays if she has since written on it or tagged it, or an import has."""
    this = Import.objects.filter(pk=source.pk)
    with transaction.atomic():
        lock_library(source.user_id)
        # Either stops whoever is working on it. It is called undone only when nothing is left.
        is_preview = this.filter(_PREVIEWS).update(state=State.UNDONE)
        this.filter(state=State.ADDING).update(state=State.DONE)
    if is_preview:
        return _forget(source)
    if not this.filter(state=State.DONE).exists():
        return None
    for model in (SavedPaper, OwnEntry):
        added = model.objects.filter(imported_by=source)
        spared = set(_updates_by_others(source, model).values_list("data__item", flat=True))
        for items in batches(added.only("pk")):
            with transaction.atomic():
                raise_revision(source.user_id)
                added.filter(pk__in=[item.pk for item in items if item.pk not in spared]).only("pk").delete()
    later = _later_fillings(source)
    # Last first, since two rows may have filled in the same field.
    for rows in reversed(list(batches(source.rows.filter(_UPDATES)))):
        with transaction.atomic():
            raise_revision(source.user_id)
            for row in reversed(rows):
                _take_back(source, row.data, later)
    with transaction.atomic():
        lock_library(source.user_id)
        drop_unused_tags(source.user_id)
        this.update(state=State.UNDONE)
    return _delete_rows(source)


def make_room_for_an_import(user: User) -> None:
    hers = Import.objects.filter(user=user).exclude(state=State.ADDING).order_by("-id")
    for source in {*hers.filter(_PREVIEWS)[MOST_PREVIEWS - 1 :], *hers[MOST_KEPT - 1 :]}:
        _forget(source)


def forget_old_imports() -> None:
    now = timezone.now()
    is_old = Q(created_at__lt=now - UNDO_WITHIN) | Q(_PREVIEWS, created_at__lt=now - PREVIEW_KEPT)
    for source in Import.objects.filter(is_old):
        _forget(source)


def _updates_by_others(source: Import, model: type[LibraryItem]) -> QuerySet[ImportRow]:
    rows = ImportRow.objects.filter(_UPDATES, source__user=source.user_id, data__is_entry=model is OwnEntry)
    return rows.exclude(source=source)


def _later_fillings(source: Import) -> dict[int, ImportRow]:
    """By entry, the first row of a later import that filled it in."""
    rows = _updates_by_others(source, OwnEntry).filter(source__gt=source.pk, data__fills=Fills.ENTRY)
    return {row.data["item"]: row for row in rows.order_by("-pk")}


def _take_back(source: Import, brought: dict[str, Any], later: dict[int, ImportRow]) -> None:
    """What an import brought to a paper that she had already. One that it made, and spared, stays whole."""
    found = (OwnEntry if brought["is_entry"] else SavedPaper).objects.filter(pk=brought["item"]).first()
    if (
        not found
        or found.imported_by_id == source.pk
        or brought.get("fills") in (Fills.LINE, Fills.BARE_LINE)
    ):
        return
    found.tags.remove(*found.tags.filter(name__in=brought["tags"]))
    if isinstance(found, OwnEntry) and "fills" in brought:
        if heir := later.get(found.pk):  # which relied on these values, and takes them back with its own
            heir.data["before"] |= brought["before"]
            ImportRow.objects.filter(pk=heir.pk).update(data=heir.data)
        else:
            revise(found, brought["before"])
    if brought["note"] and found.note == brought["note"]:
        set_note(found, "")
        found.save(update_fields=["note", "note_words"])


def _forget(source: Import) -> None:
    """What it added stays in the library."""
    with transaction.atomic():
        lock_library(source.user_id)
        Import.objects.filter(pk=source.pk).update(state=State.UNDONE)
    _delete_rows(source)
    for model in (SavedPaper, OwnEntry):
        for items in batches(model.objects.filter(imported_by=source).only("pk")):
            model.objects.filter(pk__in=[item.pk for item in items]).update(imported_by=None)
    Import.objects.filter(pk=source.pk).delete()


def _delete_rows(source: Import) -> None:
    for rows in batches(source.rows.only("pk", "source")):
        source.rows.filter(pk__range=(rows[0].pk, rows[-1].pk)).delete()
