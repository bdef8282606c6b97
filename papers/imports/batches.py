"""Storing an import's batches, in order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from papers.imports.storing import Stored, changed_sources, store_records
from papers.imports.typesetting_ahead import Partner
from papers.records import Record

PAPERS_ALONE = 1500  # more than a day's, which would not repay starting a second process


class Storer:
    """Stores each batch at once, and counts its papers in the tally."""

    def store(self, records: Sequence[Record], tally: Stored) -> None:
        tally += store_records(records)


class _OneBehind(Storer):
    def __init__(self) -> None:
        self.partner: Partner | None = None
        self._seen = 0
        self._waiting: tuple[Sequence[Record], Stored] | None = None

    def store(self, records: Sequence[Record], tally: Stored) -> None:
        self._seen += len(records)
        if self.partner:
            self.move_on(to=(records, tally))
            return
        if self._seen > PAPERS_ALONE:
            self.partner = Partner()  # it starts up during this batch
        super().store(records, tally)

    def move_on(self, *, to: tuple[Sequence[Record], Stored] | None) -> None:
        """Hand one batch to the partner, and store the one before it."""
        assert self.partner
        waiting, self._waiting = self._waiting, to
        typeset = self.partner.collect() if waiting else {}
        if to:
            self.partner.begin(changed_sources(to[0]))
        if waiting:
            records, tally = waiting
            tally += store_records(records, typeset_already=typeset)


@contextmanager
def storing_one_behind() -> Iterator[Storer]:
    """For a long import, which is a third typesetting. The last batch is stored when the block ends."""
    storer = _OneBehind()
    try:
        yield storer
        if storer.partner:
            storer.move_on(to=None)
    finally:
        if storer.partner:
            storer.partner.stop()
