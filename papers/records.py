"""What one source says about one paper: the parsers' output and the store's input."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum

from papers.ids import ArxivId


class Kind(IntEnum):
    """Why a paper is in a category's listing."""

    NEW = 1
    CROSS_LIST = 2
    REPLACEMENT = 3


class DaySource(IntEnum):
    """How a listing day is known. A higher source overrides a lower one."""

    ESTIMATE = 1  # from the time of submission; such papers are never counted by the market
    HARVEST = 2  # from the order of ids in an OAI-PMH harvest
    STATED = 3  # a feed's date, or `date` in our JSON Lines


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    submitted: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """Text is as its authors typed it, on one line. `None` means that the source does not say."""

    id: ArxivId
    title: str
    abstract: str
    authors: str | tuple[str, ...]  # arXiv's single string, or names that the source has already split
    categories: tuple[str, ...]  # canonical and never empty; the first is the primary one

    day: date | None = None  # without a day, the record only brings details and joins no listing
    day_source: DaySource = DaySource.STATED
    kind: Kind = Kind.NEW
    cross_listed_in: tuple[str, ...] = ()  # of a cross-list: the categories that announce it on this day

    version: int | None = None
    versions: tuple[Version, ...] | None = None
    comments: str | None = None
    doi: str | None = None
    journal_ref: str | None = None
    withdrawn: bool | None = None
    datestamp: date | None = None  # OAI-PMH only: the UTC day of the last change
