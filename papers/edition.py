"""Reading and changing the site's one Edition row, which holds the cache's versions."""

from collections.abc import Collection, Iterable
from datetime import date
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from papers.models import OTHER_TOPICS, Edition, Entry, new_cache_version
from peerrev.core import sql

_DAYS_TOLD_APART = 100  # days further apart may share a version, so that the row stays small


class Topic(StrEnum):
    """What a write may change, and a cached value may depend on. A listing day is a topic too."""

    PAPERS = "papers"  # any paper, entry or listing; whatever changes a day changes this too
    WORDS = "words"  # which words are on the market, and their forms
    MARKET = "market"  # counts, settlements and trends; a trade changes nothing that is cached
    PLAYERS = "players"  # handles, and who may be named or ranked
    FETCHING = "fetching"  # how a round is going


def current_edition() -> Edition:
    return sql.first(Edition, "") or Edition.objects.get_or_create(pk=1)[0]


def is_live() -> bool:
    """Whether this site has ever fetched papers from arXiv."""
    return current_edition().live_since is not None


@transaction.atomic
def go_live() -> None:
    current_edition()
    if Edition.objects.filter(live_since=None).update(live_since=timezone.now()):
        expire_pages()


def lock_papers() -> None:
    """Take turns at writing papers and listings, so that overlapping runs cannot store one twice.

    The market takes this lock after its own, never before.
    """
    Edition.objects.select_for_update().get_or_create(pk=1)


@transaction.atomic(savepoint=False)
def expire_pages(*topics: Topic | date) -> None:
    """Call in the transaction that changes what a cached page shows. Every process sees it on commit.

    With no topics, everything expires: always right, and costly if it happens often.
    """
    edition, _ = Edition.objects.select_for_update().get_or_create(pk=1)
    version = edition.cache_version = new_cache_version()
    if not topics:
        edition.topic_versions = {OTHER_TOPICS: version}
    for topic in topics:
        edition.topic_versions[_name(topic)] = version
        if isinstance(topic, date):
            edition.topic_versions[Topic.PAPERS] = version
    edition.save(update_fields=["cache_version", "topic_versions"])


def expire_papers(keys: Collection[int]) -> None:
    """For a change to these papers' own columns, which shows on every day that lists them."""
    expire_pages(Topic.PAPERS, *Entry.objects.filter(paper__in=keys).values_list("day", flat=True).distinct())


def versions_of(topics: Iterable[Topic | date] | None, edition: Edition) -> tuple[int, ...]:
    """Differs once any of the topics has expired. None stands for all of them."""
    if topics is None:
        return (edition.cache_version,)
    versions = edition.topic_versions
    return versions[OTHER_TOPICS], *(versions.get(_name(topic), 0) for topic in topics)


def _name(topic: Topic | date) -> str:
    return f"day {topic.toordinal() % _DAYS_TOLD_APART}" if isinstance(topic, date) else str(topic)
