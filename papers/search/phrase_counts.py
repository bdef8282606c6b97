"""Asking the database which papers use a phrase. `papers.search.phrases` reads one."""

from papers.imports.retypesetting import outdated_papers
from papers.models import Paper, PaperQuerySet
from papers.search import index
from papers.search.phrases import AbstractPhrase


def papers_using(phrase: AbstractPhrase) -> PaperQuerySet:
    """Hidden papers are among them: add `.visible()` or `.countable()`."""
    return Paper.objects.filter(id__in=index.all_keys(phrase.condition))


def is_reindexing() -> bool:
    """After an upgrade, and until this is false, counts may still change: see docs/search.md."""
    return outdated_papers().exists()
