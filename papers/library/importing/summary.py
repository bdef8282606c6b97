"""An import in numbers."""

from dataclasses import dataclass

from django.db.models import Count, Q

from papers.library.models import Import, ImportRow

Outcome = ImportRow.Outcome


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
    bare: int = 0  # known by an id alone
    tagged: int = 0

    @property
    def checked(self) -> int:
        return self.total - self.unchecked

    @property
    def own(self) -> int:
        return self.new - self.on_site

    @property
    def described(self) -> int:
        return self.new - self.bare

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
            "bare": is_new & Q(data__has_key="is_bare"),
            "tagged": Q(data__has_key="has_tags"),
        }
    return Summary(
        **source.rows.aggregate(**{name: Count("pk", filter=kind) for name, kind in kinds.items()})
    )
