"""Redoing the papers that an older typesetter stored."""

from django.db import transaction

from papers import typesetting
from papers.edition import expire_papers, lock_papers
from papers.imports.typeset_fields import typeset_fields
from papers.models import Paper, PaperQuerySet
from papers.search.documents import with_notes

BATCH_SIZE = 500


def outdated_papers() -> PaperQuerySet:
    return Paper.objects.filter(typesetter_version__lt=typesetting.VERSION)


def retypeset_batch() -> int:
    """Redo the newest outdated papers, and say how many. Call until it returns 0; stopping loses nothing.

    No listing's revision changes, so the market never counts these papers again.
    """
    sources = outdated_papers().order_by("-id").values_list("id", "title", "abstract", "authors_raw")
    redone = {
        key: typeset_fields(title=title, abstract=abstract, authors=authors)
        for key, title, abstract, authors in sources[:BATCH_SIZE]
    }
    if redone:
        with transaction.atomic():
            lock_papers()
            # A paper replaced meanwhile is no longer outdated, and keeps its newer text.
            still = outdated_papers().filter(id__in=redone).order_by("id")
            for key, *notes in list(still.values_list("id", "comments", "journal_ref", "doi")):
                text = with_notes(redone[key]["search_text"], *notes)
                Paper.objects.filter(id=key).update(**redone[key] | {"search_text": text})
            expire_papers(redone)
    return len(redone)
