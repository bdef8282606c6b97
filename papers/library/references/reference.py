"""What the readers of every format give."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from peerrev.core.refusals import Refusal

Name = tuple[str, str, str]  # given, family, suffix. A name that came whole is all in the first.


class Unreadable(Refusal):
    """The whole file is refused."""

    code = "unreadable_import"
    status = 400


@dataclass(kw_only=True)
class Reference:
    """One paper as a file describes it. Title, abstract, names and details may hold TeX."""

    title: str = ""
    authors: list[Name] = field(default_factory=list)
    abstract: str = ""
    year: int | None = None
    url: str = ""
    doi: str = ""
    arxiv_id: str = ""  # canonical
    kind: str = "misc"  # BibTeX's type of entry
    details: dict[str, str] = field(default_factory=dict)  # by BibTeX's names: journal, volume, pages

    note: str = ""
    tags: list[str] = field(default_factory=list)
    key: str = ""  # by which her documents cite it
    saved_at: str = ""  # ISO 8601; only our own exports say
    remark: str = ""  # for the preview: what could not be taken, though the entry was


@dataclass(frozen=True)
class BadEntry:
    label: str
    reason: str


Entries = Iterator[tuple[int, Reference | BadEntry]]  # each with the line that it starts on


@dataclass(frozen=True)
class Reading:
    format: str
    entries: list[tuple[int, Reference | BadEntry]]
