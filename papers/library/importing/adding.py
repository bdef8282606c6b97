"""Carrying out an import. Each row is judged again, since the library may have changed after the preview."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from papers.library.models import Import, ImportRow, LibraryItem, OwnEntry, SavedPaper
from papers.library.notes import set_note
from papers.library.own_entries import entry_from, fill_in
from papers.library.references import Reference
from papers.library.revisions import raise_revision
from papers.library.tagging import MOST_TAGS, link_tags, tags_named
from papers.search.filters import searchable

from .batches import batches, move_on, reference_of, step
from .checking import held_for, judge
from .holdings import Held, Holdings
from .summary import Fills

Outcome = ImportRow.Outcome
Tagging = tuple[ImportRow, Held, set[str]]


def add_rows(source: Import, *, report: Callable[[], None]) -> None:
    holdings = Holdings(source.user_id)
    pending = source.rows.filter(outcome__in=[Outcome.NEW, Outcome.UPDATE], is_applied=False)
    for rows in batches(pending):
        report()
        items = [_item(source, row) for row in rows]
        with step(source, rows, pending=pending) as revision:
            if revision != holdings.revision:
                holdings = Holdings(source.user_id)
            _apply(source, rows, items, holdings)
            raise_revision(source.user_id)
            holdings.revision += 1
    move_on(source, Import.State.DONE)


def _item(source: Import, row: ImportRow) -> LibraryItem:
    reference = reference_of(row)
    item = SavedPaper(paper_id=row.data["paper"]) if "paper" in row.data else entry_from(reference)
    item.user_id, item.imported_by = source.user_id, source
    # The library shows the latest first, and a file's entries in the file's order.
    item.saved_at = _stated_time(reference) or source.created_at - timedelta(microseconds=row.line)
    set_note(item, reference.note)
    return item


def _stated_time(reference: Reference) -> datetime | None:
    with suppress(ValueError):
        stated = datetime.fromisoformat(reference.saved_at)
        stated = timezone.make_aware(stated) if timezone.is_naive(stated) else stated
        if stated.year > 2000 and stated.year <= timezone.now().year and stated < timezone.now():
            return stated.astimezone(UTC)  # PostgreSQL takes fewer offsets than Python
    return None


def _apply(source: Import, rows: list[ImportRow], items: list[LibraryItem], holdings: Holdings) -> None:
    new: list[tuple[Held, LibraryItem]] = []
    updates: list[tuple[ImportRow, Held, str]] = []
    fillings: list[tuple[ImportRow, Held, OwnEntry, str]] = []
    taggings: list[Tagging] = []
    for row, item in zip(rows, items, strict=True):
        reference = reference_of(row)
        held = judge(row, holdings, with_tags=source.keeps_tags)
        if row.outcome == Outcome.SKIPPED:
            continue
        row.is_applied = True
        if held is None:
            held = held_for(row, type(item), 0)
            item.citation_key = _citation_key(item, reference.key, holdings)
            holdings.index.add(held.identity, held)
            holdings.room -= 1
            new.append((held, item))
        else:
            updates.append((row, held, "" if held.note else item.note))
            held.note = held.note or item.note
            if "fills" in row.data:
                fuller = item if isinstance(item, OwnEntry) else entry_from(reference)
                fillings.append((row, held, fuller, reference.key))
        row.data = {name: row.data[name] for name in ("paper", "is_bare") if name in row.data}
        taggings.append((row, held, set(reference.tags) - held.tags if source.keeps_tags else set()))
        held.tags |= taggings[-1][2]
    _store(new)
    for update in updates:
        _update(*update)
    for filling in fillings:
        _fill_in(source, holdings, *filling)
    _tag(source, taggings)


def _citation_key(item: LibraryItem, wanted: str, holdings: Holdings) -> str:
    key = holdings.take_key(wanted)
    return holdings.make_key(item) if not key and isinstance(item, OwnEntry) and not item.arxiv_id else key


def _store(new: list[tuple[Held, LibraryItem]]) -> None:
    SavedPaper.objects.bulk_create(item for _, item in new if isinstance(item, SavedPaper))
    OwnEntry.objects.bulk_create(item for _, item in new if isinstance(item, OwnEntry))
    for held, item in new:
        held.key = item.pk


def _update(row: ImportRow, held: Held, note: str) -> None:
    """The row keeps what it brought, for undoing."""
    assert held.model is not None
    row.data = {"is_entry": held.model is OwnEntry, "item": held.key, "note": note, "tags": []}
    if note:
        held.model._base_manager.filter(pk=held.key).update(note=note, note_words=searchable(note))


def _fill_in(
    source: Import, holdings: Holdings, row: ImportRow, held: Held, fuller: OwnEntry, key: str
) -> None:
    entry = OwnEntry.objects.get(pk=held.key)
    is_new = entry.imported_by_id == source.pk
    was_bare = not entry.title
    row.data["before"] = fill_in(entry, fuller)
    if not is_new:
        row.data["fills"] = Fills.ENTRY
    elif was_bare and entry.title:
        row.data["fills"] = Fills.BARE_LINE
        # Nothing cites it yet, so its key may still change.
        if cited_as := _citation_key(entry, key, holdings):
            OwnEntry.objects.filter(pk=entry.pk).update(citation_key=cited_as)
    else:
        row.data["fills"] = Fills.LINE


def _tag(source: Import, taggings: list[Tagging]) -> None:
    tags = tags_named(source.user_id, {name for _, _, names in taggings for name in names})
    for row, _, names in taggings:
        if names - tags.keys():
            row.reason += f" Some tags were left out: a library holds {MOST_TAGS:,} at most."
        if row.outcome == Outcome.UPDATE:
            row.data["tags"] = sorted(names)
    for model in (SavedPaper, OwnEntry):
        wanted = ((held.key, name) for _, held, names in taggings if held.model is model for name in names)
        link_tags(model, [(key, tags[name].pk) for key, name in wanted if name in tags])
