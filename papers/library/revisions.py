"""A number that tells whether a library has changed, for whatever is worked out from one."""

from collections.abc import Iterable

from django.db.models import F

from papers.library.models import Library


def revision_of(user_id: int) -> int:
    return revisions_of([user_id])[user_id]


def revisions_of(user_ids: Iterable[int]) -> dict[int, int]:
    """0 for a library that has not changed since revisions were first counted."""
    revisions = dict.fromkeys(user_ids, 0)
    return revisions | dict(Library.objects.filter(user__in=revisions).values_list("user", "revision"))


def lock_library(user_id: int) -> int:
    """Hold off the reader's other changes until this transaction ends. Returns the revision."""
    return Library.objects.select_for_update().get_or_create(user_id=user_id)[0].revision


def raise_revision(user_id: int) -> None:
    """It locks the library too, so a change calls this or `lock_library` before it reads anything."""
    library = Library.objects.filter(user=user_id)
    if not library.update(revision=F("revision") + 1):
        lock_library(user_id)
        library.update(revision=F("revision") + 1)
