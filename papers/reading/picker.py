"""Every category, archive and field as a tick box."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import QueryDict

from papers import taxonomy
from papers.scopes import Scope, parse_scope


@dataclass(frozen=True)
class PickerField:
    field: taxonomy.Subject
    archives: list[taxonomy.Subject]
    categories: list[taxonomy.Subject]
    ticked: set[str]

    @property
    def unlisted(self) -> set[str]:
        """An archive that is its whole field, such as cs, has a box only while it is ticked."""
        return self.ticked - {subject.code for subject in (self.field, *self.archives, *self.categories)}


def picker_fields(ticked: Collection[taxonomy.Subject] = ()) -> list[PickerField]:
    by_name = sorted(taxonomy.CATEGORIES.values(), key=lambda subject: subject.name)
    return [
        PickerField(
            field,
            [a for a in taxonomy.ARCHIVES.values() if a.field == code and a.categories < field.categories],
            [category for category in by_name if category.field == code],
            {subject.code for subject in ticked if subject.field == code},
        )
        for code, field in taxonomy.FIELDS.items()
    ]


def picked(data: QueryDict, name: str = "subject") -> Scope:
    """The boxes that were ticked. Raises UnknownSubject."""
    return parse_scope("+".join(data.getlist(name)))
