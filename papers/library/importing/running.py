"""Starting an import, and keeping it going."""

from contextlib import suppress

from django.core.cache import caches

from accounts import rate_limits
from accounts.models import User
from papers.library.models import Import, ImportRow
from papers.library.references import BadEntry, Reading, Reference, read_references
from papers.typesetting.source import printable
from peerrev.core.refusals import Refusal

from .adding import add_rows
from .batches import BATCH, Overtaken, move_on, step
from .checking import check_rows
from .undoing import make_room_for_an_import

IMPORTS = rate_limits.Limit("library imports", 120, rate_limits.HOUR)
FINISHED_AT_ONCE = 300  # rows; a longer import goes on in the background
BUSY_FOR = 30  # seconds after its last batch; then it is taken up again
LONGEST_LABEL = 200

State = Import.State


class ImportStopped(Refusal):
    code = "import_stopped"


def import_text(*, user: User, text: str, keep_tags: bool = True) -> Import:
    """Without a preview, and however long it takes."""
    source = _receive(user, read_references(text), "")
    _see_through(source, State.CHECKING)
    _begin_adding(source, keep_tags)
    _see_through(source, State.ADDING)
    if source.state != State.DONE:
        raise ImportStopped("This import was stopped from another page.")
    return source


def start_import(*, user: User, text: str, name: str = "") -> Import:
    source = _receive(user, read_references(text), name)
    _finish_if_small(source)
    return source


def confirm_import(*, source: Import, keep_tags: bool = True) -> None:
    """Safe to repeat."""
    if _begin_adding(source, keep_tags):
        _finish_if_small(source)


def advance_waiting_imports() -> None:
    for source in Import.objects.filter(state__in=[State.CHECKING, State.ADDING]).order_by("id"):
        if caches["shared"].add(_busy(source), True, BUSY_FOR):
            advance(source)


def advance(source: Import) -> None:
    """To the preview, or to the end. The mark in the cache only saves work: each step checks for itself."""
    work = {State.CHECKING: check_rows, State.ADDING: add_rows}.get(State(source.state))
    with suppress(Overtaken, Import.DoesNotExist):
        if work:
            work(source, report=lambda: _mark_busy(source))
    caches["shared"].delete(_busy(source))


def _see_through(source: Import, state: Import.State) -> None:
    """Background work may take a batch from under this process, which then goes on from where that got to."""
    with suppress(Import.DoesNotExist):
        while source.state == state:
            advance(source)
            source.refresh_from_db()


def _receive(user: User, reading: Reading, name: str) -> Import:
    make_room_for_an_import(user)
    source = Import.objects.create(user=user, name=printable(name)[:200], format=reading.format)
    try:
        for start in range(0, len(reading.entries), BATCH):
            rows = [_row(source, *entry) for entry in reading.entries[start : start + BATCH]]
            with step(source, [], pending=source.rows.all()):
                ImportRow.objects.bulk_create(rows)
    except Overtaken:
        raise ImportStopped("This import was stopped from another page.") from None
    _mark_busy(source)
    move_on(source, State.CHECKING)
    return source


def _row(source: Import, line: int, entry: Reference | BadEntry) -> ImportRow:
    if isinstance(entry, BadEntry):
        label = " ".join(printable(entry.label[:LONGEST_LABEL]).split())
        outcome, reason = ImportRow.Outcome.SKIPPED, printable(entry.reason)
        return ImportRow(source=source, line=line, label=label, outcome=outcome, reason=reason)
    label = f"arXiv:{entry.arxiv_id}" if entry.arxiv_id else f"doi:{entry.doi}" if entry.doi else entry.key
    return ImportRow(source=source, line=line, label=label[:LONGEST_LABEL], data={"reference": vars(entry)})


def _begin_adding(source: Import, keep_tags: bool) -> bool:
    _mark_busy(source)
    ready = Import.objects.filter(pk=source.pk, state=State.READY)
    has_begun = ready.update(state=State.ADDING, keeps_tags=keep_tags) > 0
    if has_begun:
        source.state, source.keeps_tags = State.ADDING, keep_tags
    return has_begun


def _finish_if_small(source: Import) -> None:
    if source.rows.count() <= FINISHED_AT_ONCE:
        advance(source)
    else:
        caches["shared"].delete(_busy(source))


def _mark_busy(source: Import) -> None:
    caches["shared"].set(_busy(source), True, BUSY_FOR)


def _busy(source: Import) -> str:
    return f"library:import:{source.pk}"
