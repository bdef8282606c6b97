"""What a listing page covers: all of arXiv, or some subjects joined by `+`."""

import re
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from papers import taxonomy
from papers.models import Entry

MAX_SUBJECTS = 200


class UnknownSubject(ValueError):
    pass


@dataclass(frozen=True)
class Scope:
    subjects: tuple[taxonomy.Subject, ...] = ()  # none means all of arXiv

    @property
    def code(self) -> str:
        return "+".join(subject.code for subject in self.subjects)

    @property
    def name(self) -> str:
        return " + ".join(subject.name for subject in self.subjects) or "All of arXiv"

    @property
    def categories(self) -> frozenset[str]:
        return frozenset().union(*(subject.categories for subject in self.subjects))

    @property
    def only_subject(self) -> taxonomy.Subject | None:
        return self.subjects[0] if len(self.subjects) == 1 else None

    def url(self, day: date | None = None) -> str:
        parts = {"codes": self.code, "day": day}
        return reverse("listing", kwargs={name: value for name, value in parts.items() if value})

    def feed_url(self) -> str:
        return reverse("listing-feed", kwargs={"codes": self.code} if self.subjects else {})


def parse_scope(codes: str) -> Scope:
    """Read codes in any letter case, aliases too, joined by `+`, commas or spaces."""
    parts = [part for part in re.split(r"[+,\s]+", codes) if part]
    if len(parts) > MAX_SUBJECTS:
        raise UnknownSubject(f"A listing can join at most {MAX_SUBJECTS} categories.")
    return Scope(tuple(dict.fromkeys(find_subject(part) for part in parts)))


def find_subject(code: str) -> taxonomy.Subject:
    """A subject of the taxonomy, or a category that it lacks and papers have used."""
    if taxonomy.is_known(code) or (
        taxonomy.CODE_PATTERN.fullmatch(code) and Entry.objects.filter(category=code).exists()
    ):
        return taxonomy.subject(code)
    raise UnknownSubject(f"arXiv has no category, archive or field called “{code[:40]}”.")
