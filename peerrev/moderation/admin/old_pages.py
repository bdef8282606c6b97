"""What an action's page showed, so that its form can tell when the page has become old."""

import hashlib
import re
from dataclasses import dataclass

from django.db.models import Model, QuerySet

from accounts.models import ModerationEntry
from accounts.moderation_log import entries_about


@dataclass(frozen=True)
class Shown:
    latest_entry: int  # of the log, about the target
    digest: str  # of whatever else the action depends on

    def __str__(self) -> str:
        return f"{self.latest_entry}-{self.digest}"

    @classmethod
    def now(cls, target: Model, dependencies: object) -> "Shown":
        latest = entries_about(target).values_list("id", flat=True).last()
        return cls(latest or 0, hashlib.sha256(repr(dependencies).encode()).hexdigest()[:16])

    @classmethod
    def parse(cls, text: str | None) -> "Shown | None":
        parts = re.fullmatch(r"([0-9]{1,15})-(\w+)", text or "")
        return cls(int(parts[1]), parts[2]) if parts else None

    def entries_since(self, target: Model) -> QuerySet[ModerationEntry]:
        return entries_about(target).filter(id__gt=self.latest_entry)
