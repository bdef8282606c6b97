"""The latest listing's picks for a lab, learnt from its suggestions and from nothing that its members keep.

They are stored with the lab, and worked out again when the listing or the suggestions have changed.
"""

import hashlib
import threading
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from papers.models import Entry, Listing, Paper
from papers.picks.models import METHOD
from papers.picks.rankings import rankings_from
from papers.picks.results import Because
from papers.records import Kind
from peerrev.labs.access import suggestions_of
from peerrev.labs.models import Lab, StoredPicks

SHOWN = 5
LEARNT_FROM = 500  # the newest suggestions
_turns = [threading.Lock() for _ in range(16)]  # so that a class which arrives together does the work once


@dataclass(frozen=True)
class LabPick:
    paper: Paper
    because: Because


class LabPicks:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    @property
    def day(self) -> date | None:
        return self._listing.day if self._listing else None

    @property
    def has_taste(self) -> bool:
        return bool(self._liked)

    @property
    def is_ready(self) -> bool:
        """Whether `top` has nothing slow to do."""
        return self._stored is not None

    def top(self, count: int = SHOWN) -> list[LabPick]:
        """Best first. There are fewer, or none, when few papers are close enough."""
        rows = self._worked_out() if self._stored is None else self._stored
        papers = Paper.objects.visible().defer("search_text").in_bulk([key for key, _ in rows])
        return [
            LabPick(papers[key], Because(**because | {"words": tuple(because["words"])}))
            for key, because in rows
            if key in papers
        ][:count]

    @cached_property
    def _listing(self) -> Listing | None:
        has_papers = Exists(Entry.objects.filter(day=OuterRef("day"), kind=Kind.NEW))
        return Listing.objects.filter(has_papers).order_by("-day").first()

    @cached_property
    def _liked(self) -> list[int]:
        """In any state, once there is more to read than an id."""
        has_text = ~Q(title_text="") | Exists(Paper.objects.filter(id=OuterRef("paper_key")))
        newest = suggestions_of(self.lab).filter(has_text).order_by("-suggested_at", "-pk")
        return list(newest.values_list("paper_key", flat=True)[:LEARNT_FROM])

    @cached_property
    def _sources(self) -> str:
        sources = METHOD, self.day, self._listing and self._listing.revision, self._liked
        return hashlib.sha256(repr(sources).encode()).hexdigest()

    @cached_property
    def _stored(self) -> list[Any] | None:
        return self._read() if self.day and self.has_taste else []

    def _read(self) -> list[Any] | None:
        current = StoredPicks.objects.filter(lab=self.lab, made_from=self._sources)
        return current.values_list("picks", flat=True).first()

    def _worked_out(self) -> list[Any]:
        with _turns[self.lab.pk % len(_turns)]:
            if (rows := self._read()) is None:
                rows = self._ranked()
                self._store(rows)
        return rows

    def _ranked(self) -> list[Any]:
        assert self.day
        looked_up = self.lab.suggestions.filter(paper_key__in=self._liked).exclude(title_text="")
        unheld = looked_up.values_list("paper_key", "title_text", "abstract", "authors")
        ranking = rankings_from(self._liked, [self.day], unheld=unheld).get(self.day)
        return [(pick.key, asdict(pick.because)) for pick in ranking.picks] if ranking else []

    @transaction.atomic
    def _store(self, rows: list[Any]) -> None:
        # An owner may be deleting the lab.
        if Lab.objects.select_for_update(no_key=True).filter(pk=self.lab.pk).first():
            StoredPicks.objects.update_or_create(
                lab=self.lab, defaults={"made_from": self._sources, "picks": rows}
            )
