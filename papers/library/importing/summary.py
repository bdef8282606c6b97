"""An import in numbers."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, Q

from papers.library.models import Import, ImportRow

Outcome = ImportRow.Outcome


class Fills(StrEnum):
    """What an update describes more fully. A row keeps this as `fills` in its data."""

    ENTRY = "entry"  # one that she had
    BARE_LINE = "bare line"  # an earlier line of the same import, to which it gives a title
    LINE = "line"


@dataclass(frozen=True)
class Summary:
    total: int
    unchecked: int
    new: int
    updated: int
    skipped: int
    applied: int
    # Not counted while it is under way:
    on_site: int = 0
    came_bare: int = 0
    named_later: int = 0  # of those, by another line
    filled: int = 0  # entries that she had
    annotated: int = 0  # updates that bring only a note or tags
    tagged: int = 0

    @property
    def bare(self) -> int:
        """Known by an id alone."""
        return self.came_bare - self.named_later

    @property
    def checked(self) -> int:
        return self.total - self.unchecked

    @property
    def own(self) -> int:
        return self.new - self.on_site

    @property
    def described(self) -> int:
        return self.new - self.bare + self.filled

    @property
    def changes(self) -> int:
        return self.new + self.updated


def summarise(source: Import) -> Summary:
    is_new = Q(outcome=Outcome.NEW)
    kinds = {
        "total": Q(),
        "unchecked": Q(outcome=Outcome.UNCHECKED),
        "new": is_new,
        "updated": Q(outcome=Outcome.UPDATE),
        "skipped": Q(outcome=Outcome.SKIPPED),
        "applied": Q(is_applied=True),
    }
    if not source.is_under_way:
        kinds |= {
            "on_site": is_new & Q(data__has_key="paper"),
            "came_bare": is_new & Q(data__has_key="is_bare"),
            "named_later": Q(data__fills=Fills.BARE_LINE),
            "filled": Q(data__fills=Fills.ENTRY),
            "annotated": Q(outcome=Outcome.UPDATE) & ~Q(data__has_key="fills"),
            "tagged": Q(data__has_key="has_tags"),
        }
    return Summary(
        **source.rows.aggregate(**{name: Count("pk", filter=kind) for name, kind in kinds.items()})
    )
