"""What the steps of an import share. On SQLite a transaction holds up all other writers, so each is short."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from papers.library.models import Import, ImportRow
from papers.library.references import Reference
from papers.library.revisions import lock_library

BATCH = 200  # rows


class Overtaken(Exception):
    """The import was undone or discarded meanwhile, or another process has done these rows."""


@contextmanager
def step(source: Import, rows: list[ImportRow], *, pending: QuerySet[ImportRow]) -> Iterator[int]:
    """A transaction in which the import is as it was, and the rows are still to do. Gives the revision."""
    with transaction.atomic():
        revision = lock_library(source.user_id)
        is_as_it_was = Import.objects.filter(pk=source.pk, state=source.state).exists()
        if not is_as_it_was or (rows and not pending.filter(pk=rows[0].pk).exists()):
            raise Overtaken
        yield revision
        changed = ["label", "outcome", "reason", "is_applied", "data"]
        # As `bulk_update`, in a tenth of its time.
        ImportRow.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=changed
        )


def batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        yield batch


def move_on(source: Import, state: Import.State) -> None:
    Import.objects.filter(pk=source.pk, state=source.state).update(state=state)
    source.refresh_from_db()


def reference_of(row: ImportRow) -> Reference:
    return Reference(**row.data["reference"])
