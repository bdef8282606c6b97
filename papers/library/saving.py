"""Changing a reader's library."""

from django.db import transaction

from accounts.models import User
from papers.library.models import LONGEST_NOTE, SavedPaper
from papers.library.revisions import raise_revision
from papers.models import Paper
from papers.search.folding import stems
from peerrev.core.refusals import Refusal

MOST_SAVED = 10_000


class LibraryFull(Refusal):
    code = "library_full"


class InvalidNote(Refusal):
    code = "invalid_note"
    status = 400


class NoteWouldBeLost(Refusal):
    code = "note_would_be_lost"


@transaction.atomic
def save_paper(*, user: User, paper: Paper, note: str | None = None) -> SavedPaper:
    """Safe to repeat. Without a note, any that is there stays."""
    note = None if note is None else _checked(note)
    raise_revision(user.pk)
    saved, is_new = SavedPaper.objects.get_or_create(user=user, paper=paper)
    if is_new and SavedPaper.objects.filter(user=user).count() > MOST_SAVED:
        raise LibraryFull(f"A library holds {MOST_SAVED:,} papers at most. Export yours, then remove some.")
    if note is not None:
        saved.note, saved.note_words = note, f" {' '.join(stems(note))} "
        SavedPaper.objects.filter(id=saved.id).update(note=note, note_words=saved.note_words)
    return saved


@transaction.atomic
def unsave_paper(*, user: User, paper: Paper, with_note: bool = False) -> None:
    """Safe to repeat. A paper that has a note goes only if `with_note` says so."""
    raise_revision(user.pk)
    saved = SavedPaper.objects.filter(user=user, paper=paper)
    # The condition is in the delete itself, so that a note written meanwhile in another tab is safe too.
    (saved if with_note else saved.filter(note="")).delete()
    if not with_note and saved.exclude(note="").exists():
        raise NoteWouldBeLost("You wrote a note on this paper, and removing the paper deletes it.")


def _checked(note: str) -> str:
    note = note.replace("\r\n", "\n").strip()
    if len(note) > LONGEST_NOTE:
        raise InvalidNote(f"A note holds {LONGEST_NOTE:,} characters at most, and this has {len(note):,}.")
    if "\0" in note:
        raise InvalidNote("A note cannot hold the null character.")
    return note
