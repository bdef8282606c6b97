"""Tags, and the secret address at which a tag's BibTeX is always current."""

import secrets
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in
from papers.library.models import LONGEST_TAG, LibraryItem, OwnEntry, SavedPaper, Tag
from papers.library.notes import lock_item
from papers.library.revisions import raise_revision
from papers.typesetting.source import printable
from peerrev.core.refusals import Refusal

MOST_TAGS = 5000
MOST_TAGS_TYPED = 100  # for one paper
_TAGGED_AT_ONCE = 300


class InvalidTag(Refusal):
    code = "invalid_tag"
    status = 400


def tag_name(typed: str) -> str:
    """The one spelling of a tag."""
    return " ".join(unicodedata.normalize("NFC", printable(typed)).lower().split())


def read_tags(typed: Iterable[str]) -> set[str]:
    """Commas and semicolons part tags, as in the files that they are exported to."""
    names = {tag_name(part) for text in typed for part in text.replace(";", ",").split(",")} - {""}
    if any(len(name) > LONGEST_TAG for name in names):
        raise InvalidTag(f"A tag holds {LONGEST_TAG} characters at most. Put commas between tags.")
    if len(names) > MOST_TAGS_TYPED:
        raise InvalidTag(f"Give {MOST_TAGS_TYPED} tags at most.")
    return names


@transaction.atomic
def change_tags(*, item: LibraryItem, add: Collection[str] = (), remove: Collection[str] = ()) -> None:
    """Takes names from `read_tags`. Other tags stay, so that two pages' changes both count."""
    if add or remove:
        lock_item(item)
        item.tags.add(*_tags_or_refusal(item.user_id, add))
        item.tags.remove(*item.tags.filter(name__in=remove))
        item.imported_by = None
        item.save(update_fields=["imported_by"])
        drop_unused_tags(item.user_id)


def tag_all(*, user: User, items: Iterable[QuerySet[Any]], names: Collection[str]) -> None:
    """Safe to repeat. A few hundred to a transaction, since a selection may be a whole library."""
    for some in items:
        keys = list(some.values_list("pk", flat=True))
        for start in range(0, len(keys), _TAGGED_AT_ONCE):
            with transaction.atomic():
                raise_revision(user.pk)
                batch = some.model.objects.filter(pk__in=keys[start : start + _TAGGED_AT_ONCE])
                tags = _tags_or_refusal(user.pk, names)
                link_tags(
                    some.model, [(key, tag.pk) for key in batch.values_list("pk", flat=True) for tag in tags]
                )
                batch.exclude(imported_by=None).update(imported_by=None)


@transaction.atomic
def delete_tag(*, tag: Tag) -> None:
    """Its papers stay in the library."""
    raise_revision(tag.user_id)
    Tag.objects.filter(pk=tag.pk).delete()


def tags_named(user_id: int, names: Collection[str]) -> dict[str, Tag]:
    """Makes those that are new, as far as there is room. The library must be locked."""
    if not names:
        return {}
    hers = Tag.objects.filter(user=user_id)
    tags = {tag.name: tag for tag in hers.filter(name__in=names)}
    new = sorted(set(names) - tags.keys())[: max(0, MOST_TAGS - hers.count())]
    return tags | {
        tag.name: tag for tag in Tag.objects.bulk_create(Tag(user_id=user_id, name=n) for n in new)
    }


def link_tags(model: type[LibraryItem], pairs: Iterable[tuple[int, int]]) -> None:
    """Each pair is an item's key and a tag's."""
    through, column = model.tags.through, f"{model._meta.model_name}_id"
    links = [through(**{column: item, "tag_id": tag}) for item, tag in pairs]
    through._base_manager.bulk_create(links, ignore_conflicts=True)


def drop_unused_tags(user_id: int) -> None:
    """One with an address stays, since a document may link to it."""
    Tag.objects.filter(user=user_id, secret=None, savedpaper=None, ownentry=None).delete()


def tag_counts(user: User) -> list[tuple[Tag, int]]:
    """Each of her tags with its number of papers, the most used first."""
    tags = Tag.objects.filter(user=user)
    saved, own = (
        dict(model.objects.filter(tags__user=user).values_list("tags").annotate(Count("pk")))
        for model in (SavedPaper, OwnEntry)
    )
    counted = [(tag, saved.get(tag.pk, 0) + own.get(tag.pk, 0)) for tag in tags]
    return sorted(counted, key=lambda pair: (pair[0].secret is None, -pair[1], pair[0].name))


def issue_address(*, tag: Tag) -> None:
    """Safe to repeat: an address that is there stays."""
    Tag.objects.filter(pk=tag.pk, secret=None).update(secret=secrets.token_urlsafe(24))
    tag.refresh_from_db()


@transaction.atomic
def revoke_address(*, tag: Tag) -> None:
    raise_revision(tag.user_id)
    Tag.objects.filter(pk=tag.pk).update(secret=None)
    drop_unused_tags(tag.user_id)


def tag_with_secret(secret: str) -> Tag | None:
    """The address is a way of signing in, so it works only while that does."""
    tag = Tag.objects.select_related("user").filter(secret=secret).first()
    return None if tag is None or why_barred_from_signing_in(tag.user) else tag


def _tags_or_refusal(user_id: int, names: Collection[str]) -> list[Tag]:
    tags = tags_named(user_id, names)
    if len(tags) < len(names):
        raise InvalidTag(f"A library holds {MOST_TAGS:,} tags at most. Delete some first.")
    return list(tags.values())
