"""Notes. A page sends back a digest of the note that it showed, so that it never replaces one unseen."""

from django.db import transaction

from papers.library.models import LONGEST_NOTE, LibraryItem, note_digest
from papers.library.revisions import raise_revision
from papers.search.filters import searchable
from peerrev.core.refusals import Refusal


class InvalidNote(Refusal):
    code = "invalid_note"
    status = 400


class NoteChanged(Refusal):
    code = "note_changed"


class NoLongerInLibrary(Refusal):
    code = "not_found"
    status = 404


@transaction.atomic
def write_note(*, item: LibraryItem, note: str, shown: str | None = None) -> None:
    """`shown` is the digest of the note that the writer started from. Without it, any note is replaced."""
    note = checked_note(note)
    lock_item(item)
    if shown is not None and shown != item.note_digest:
        if shown == note_digest(note):  # she left it as it was, so the newer one stands
            return
        if item.note not in ("", note):
            raise NoteChanged("Your note was changed somewhere else after this page was opened.")
    if note != item.note:
        set_note(item, note)
        item.imported_by = None
        item.save(update_fields=["note", "note_words", "imported_by"])


def lock_item(item: LibraryItem) -> None:
    """Start a change to an item, and bring its note up to date."""
    raise_revision(item.user_id)
    note = type(item)._base_manager.filter(pk=item.pk).values_list("note", flat=True).first()
    if note is None:
        raise NoLongerInLibrary("That is no longer in your library.")
    item.note = note


def set_note(item: LibraryItem, note: str) -> None:
    item.note, item.note_words = note, searchable(note)


def both_notes(first: str, second: str) -> str:
    """Safe to repeat. The result may be longer than a note that can be typed."""
    paragraphs = f"\n\n{first}\n\n"
    return first if f"\n\n{second}\n\n" in paragraphs else f"{first}\n\n{second}".strip()


def checked_note(note: str) -> str:
    note = note.replace("\r\n", "\n").strip()
    if len(note) > LONGEST_NOTE:
        raise InvalidNote(f"A note holds {LONGEST_NOTE:,} characters at most, and this has {len(note):,}.")
    if "\0" in note:
        raise InvalidNote("A note cannot hold the null character.")
    return note
