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


def raise_revision(user_id: int) -> None:
    """Call it first in a change's transaction, since it also locks the library."""
    library = Library.objects.filter(user=user_id)
    if not library.update(revision=F("revision") + 1):
        Library.objects.get_or_create(user_id=user_id)
        library.update(revision=F("revision") + 1)
