"""Putting papers in a library, and taking them out."""

from django.db import transaction
from django.dispatch import Signal

from accounts.models import User
from papers.library.merging import merge_entries_for
from papers.library.models import LibraryItem, OwnEntry, SavedPaper
from papers.library.notes import InvalidNote, write_note
from papers.library.revisions import raise_revision
from papers.library.tagging import drop_unused_tags
from papers.models import Paper
from peerrev.core.refusals import Refusal

__all__ = [
    "MOST_SAVED",
    "InvalidNote",
    "LibraryFull",
    "NoteWouldBeLost",
    "paper_saved",
    "remove_item",
    "room_in_library",
    "save_paper",
    "unsave_paper",
]

MOST_SAVED = 20_000

# For picks, which this package cannot import. Sent with `user` and `paper` under the library's lock, when she
# saves a paper herself: not by an import, nor for a note on one that she has.
paper_saved = Signal()


class LibraryFull(Refusal):
    code = "library_full"


class NoteWouldBeLost(Refusal):
    code = "note_would_be_lost"


@transaction.atomic
def save_paper(*, user: User, paper: Paper, note: str | None = None) -> SavedPaper:
    """Safe to repeat. Without a note, any that is there stays."""
    raise_revision(user.pk)
    was_entry = merge_entries_for(user.pk, paper)
    saved, is_new = SavedPaper.objects.get_or_create(user=user, paper=paper)
    if is_new and room_in_library(user.pk) < 0:
        raise LibraryFull(f"A library holds {MOST_SAVED:,} papers at most. Export yours, then remove some.")
    if is_new or was_entry:
        paper_saved.send(SavedPaper, user=user, paper=paper)
    if note is not None:
        write_note(item=saved, note=note)
    return saved


def unsave_paper(*, user: User, paper: Paper, with_note: bool = False) -> None:
    """Safe to repeat. A paper that has a note or tags goes only if `with_note` says so."""
    if saved := SavedPaper.objects.filter(user=user, paper=paper).first():
        remove_item(item=saved, with_note=with_note)


@transaction.atomic
def remove_item(*, item: LibraryItem, with_note: bool = False, shown: str | None = None) -> None:
    """The same for anything in a library. `shown` is the digest of the note that she agreed to lose."""
    raise_revision(item.user_id)
    current = type(item)._base_manager.filter(pk=item.pk).first()
    if current is None:
        return
    if current.note and not (with_note and shown in (None, current.note_digest)):
        raise NoteWouldBeLost("You wrote a note on this paper, and removing the paper deletes it.")
    has_tags = current.tags.exists()
    if has_tags and not with_note:
        raise NoteWouldBeLost("You tagged this paper, and removing the paper takes it out of those tags.")
    current.delete()
    if has_tags:
        drop_unused_tags(item.user_id)


def room_in_library(user_id: int) -> int:
    return MOST_SAVED - sum(model.objects.filter(user=user_id).count() for model in (SavedPaper, OwnEntry))
