"""Models whose rows can be worked out again from other tables, and so are left out of backups."""

from collections.abc import Callable
from typing import TypeVar

from django.db import models
from django.utils.module_loading import import_string

_Model = TypeVar("_Model", bound=type[models.Model])
_rebuilders: dict[str, str | None] = {}


def derived(*, rebuild: str | None) -> Callable[[_Model], _Model]:
    """Mark a model class. It needs no migration, and no model that is backed up may point at it.

    `rebuild` is the dotted path of a function without arguments, which `restore` calls when all else is in
    place. Models may share one. Give None if the table may start empty: a background job or the next use
    fills it, or it is a queue whose old work must not be done again.
    """

    def mark(model: _Model) -> _Model:
        _rebuilders[model._meta.label_lower] = rebuild
        return model

    return mark


def is_derived(model: type[models.Model]) -> bool:
    """By label, so that it also answers for a model as a migration sees it."""
    owner = model._meta.auto_created or model  # a many-to-many table goes with its model
    return owner._meta.label_lower in _rebuilders  # type: ignore[union-attr]


def rebuild_all() -> None:
    for path in dict.fromkeys(filter(None, _rebuilders.values())):
        import_string(path)()
