"""Storing records as papers and entries. Storing the same records again changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from papers.edition import Topic, expire_pages, lock_papers
from papers.imports.typeset_fields import FieldsBySource, Source, typeset_sources
from papers.listing_states import note_new_papers_changed
from papers.models import Edition, Entry, Listing, Paper
from papers.records import DaySource, Kind, Record
from papers.search.documents import with_notes
from peerrev.core.bulk_insert import insert_rows

BATCH_SIZE = 500  # records a call: small enough that SQLite's write lock is never held for long

Places = dict[tuple[date, str], int]  # one paper's entries: (day, category) -> kind


@dataclass
class Stored:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    new_earlier: int = 0  # called new by this source, but already new on an earlier day

    def __iadd__(self, other: "Stored") -> "Stored":
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)
        return self


@dataclass
class _Draft:
    """A paper's columns and entries as stored, and as they should be."""

    old: dict[str, Any] = field(default_factory=dict)
    old_places: Places = field(default_factory=dict)
    new: dict[str, Any] = field(default_factory=dict)
    new_places: Places = field(default_factory=dict)


def store_records(records: Sequence[Record], *, typeset_already: FieldsBySource | None = None) -> Stored:
    """Store up to BATCH_SIZE records in one transaction."""
    keys = {record.id.key for record in records}
    typeset = typeset_already or {}
    # The slow part, done before the transaction begins.
    typeset |= typeset_sources([source for source in changed_sources(records) if source not in typeset])
    stored = Stored()
    with transaction.atomic():
        lock_papers()
        drafts = _load_drafts(keys)
        for record in records:
            draft = drafts[record.id.key]
            _merge_details(draft.new, record, typeset)
            _merge_places(draft, record)
            stored.new_earlier += _was_new_earlier(draft.new, record)
        changed = [d for d in drafts.values() if (d.new, d.new_places) != (d.old, d.old_places)]
        if changed:
            _write(changed)
    stored.added = sum(not draft.old for draft in changed)
    stored.updated = len(changed) - stored.added
    stored.unchanged = len(records) - len(changed)
    return stored


def _source(title: str, abstract: str, authors: str | Sequence[str]) -> Source:
    return title, abstract, authors if isinstance(authors, str) else tuple(authors)


def changed_sources(records: Sequence[Record]) -> list[Source]:
    """What needs typesetting."""
    papers = Paper.objects.filter(id__in={record.id.key for record in records})
    known = {_source(*row) for row in papers.values_list("title", "abstract", "authors_raw")}
    return list({_source(record.title, record.abstract, record.authors) for record in records} - known)


def _load_drafts(keys: set[int]) -> dict[int, _Draft]:
    drafts = {key: _Draft() for key in keys}
    for row in Paper.objects.filter(id__in=keys).values():
        drafts[row["id"]].old, drafts[row["id"]].new = dict(row), dict(row)
    known = [key for key, draft in drafts.items() if draft.old]
    entries = Entry.objects.filter(paper__in=known).values_list("paper", "day", "category", "kind")
    for key, day, category, kind in entries:
        drafts[key].old_places[day, category] = drafts[key].new_places[day, category] = kind
    return drafts


def _merge_details(paper: dict[str, Any], record: Record, typeset: FieldsBySource) -> None:
    """The latest version's details win, in whichever order the sources arrive."""
    version = record.version or 1
    if not paper:
        paper |= {"id": record.id.key, "arxiv_id": record.id.text, "day": None, "day_source": None}
    elif version < paper["version"]:
        return
    elif version > paper["version"]:
        paper["is_withdrawn"] = False  # withdrawal belongs to a version
    source = _source(record.title, record.abstract, record.authors)
    if "title" not in paper or source != _source(paper["title"], paper["abstract"], paper["authors_raw"]):
        authors = record.authors if isinstance(record.authors, str) else list(record.authors)
        paper |= {"title": record.title, "abstract": record.abstract, "authors_raw": authors}
        paper |= typeset.get(source) or typeset_sources([source])[source]
    stated = {
        "version": version,
        "categories": list(record.categories),
        "comments": record.comments,
        "doi": record.doi,
        "journal_ref": record.journal_ref,
        "is_withdrawn": record.withdrawn,
    }
    paper |= {name: value for name, value in stated.items() if value is not None}
    notes = (paper.get(name, "") for name in ("comments", "journal_ref", "doi"))
    paper["search_text"] = with_notes(paper["search_text"], *notes)
    if record.versions:
        paper["versions"] = [
            {"number": v.number, "submitted": v.submitted.isoformat()} for v in record.versions
        ]


def _merge_places(draft: _Draft, record: Record) -> None:
    paper, places, day = draft.new, draft.new_places, record.day
    if day is None:
        return
    if record.kind != Kind.NEW:
        for category in record.cross_listed_in if record.kind == Kind.CROSS_LIST else record.categories:
            if record.kind == Kind.REPLACEMENT or category != record.categories[0]:
                places[day, category] = min(record.kind, places.get((day, category), record.kind))
    elif _decides_day(paper, day, record.day_source):
        for place, kind in list(places.items()):
            if place[0] == paper["day"] and (kind == Kind.NEW or paper["day"] != day):
                del places[place]
        paper["day"], paper["day_source"] = day, record.day_source
        for category in record.categories:
            places[day, category] = Kind.NEW if category == record.categories[0] else Kind.CROSS_LIST


def _decides_day(paper: dict[str, Any], day: date, source: DaySource) -> bool:
    """A paper is new once. It never leaves a complete listing for a later one, where it would pay again."""
    if paper["day"] is None:
        return True
    if source == paper["day_source"]:
        return bool(day < paper["day"] or (day == paper["day"] and source == DaySource.STATED))
    if source < paper["day_source"]:
        return False
    return bool(
        paper["day_source"] == DaySource.ESTIMATE
        or day <= paper["day"]
        or not Listing.objects.filter(day=paper["day"], state=Listing.State.COMPLETE).exists()
    )


def _was_new_earlier(paper: dict[str, Any], record: Record) -> bool:
    is_stated_new = record.kind == Kind.NEW and record.day_source == DaySource.STATED
    return is_stated_new and record.day is not None and paper["day"] < record.day


def _counted_day(paper: dict[str, Any]) -> date | None:
    return paper["day"] if (paper.get("day_source") or 0) > DaySource.ESTIMATE else None


def _write(drafts: list[_Draft]) -> None:
    # In the order of their keys, or the search index would write out a new segment at each step back.
    drafts.sort(key=lambda draft: draft.new["id"])
    insert_rows(Paper, [draft.new for draft in drafts if not draft.old])
    entries: list[dict[str, Any]] = []
    recounted: set[date | None] = set()
    for draft in drafts:
        key = draft.new["id"]
        if draft.old and draft.new != draft.old:
            changes = {name: value for name, value in draft.new.items() if value != draft.old[name]}
            Paper.objects.filter(id=key).update(**changes)
        for (day, category), _ in draft.old_places.items() - draft.new_places.items():
            Entry.objects.filter(paper=key, day=day, category=category).delete()
        entries += [
            {"paper_id": key, "day": day, "category": category, "kind": int(kind)}
            for (day, category), kind in draft.new_places.items() - draft.old_places.items()
        ]
        if _counted_day(draft.old) != _counted_day(draft.new):
            recounted |= {_counted_day(draft.old), _counted_day(draft.new)}
    insert_rows(Entry, entries)
    days = {entry["day"] for entry in entries}
    Listing.objects.bulk_create([Listing(day=day) for day in days], ignore_conflicts=True)
    note_new_papers_changed(days=[day for day in recounted if day])
    Edition.objects.update(updated_at=timezone.now())
    expire_pages(Topic.PAPERS, *{day for d in drafts for day, _ in d.old_places | d.new_places})
