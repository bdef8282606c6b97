"""The columns of a paper that come from the typesetter, and redoing those of an older one."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from papers import typesetting
from papers.edition import expire_pages, lock_papers
from papers.models import Paper, PaperQuerySet
from papers.search.documents import search_text

BATCH_SIZE = 500


def typeset_fields(*, title: str, abstract: str, authors: str | Sequence[str]) -> dict[str, Any]:
    typeset_title = typesetting.typeset(title, links=False)
    typeset_abstract = typesetting.typeset(abstract)
    if isinstance(authors, str):
        names = typesetting.split_authors(authors)
    else:
        names = typesetting.typeset_names(authors)
    return {
        "title_html": typeset_title.html,
        "title_text": typeset_title.text,
        "abstract_html": typeset_abstract.html,
        "abstract_text": typeset_abstract.text,
        "authors": names,
        "search_text": search_text(title=typeset_title.text, abstract=typeset_abstract.text, authors=names),
        "typesetter_version": typesetting.VERSION,
    }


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
            for key, fields in redone.items():
                # A paper replaced meanwhile is no longer outdated, and keeps its newer text.
                outdated_papers().filter(id=key).update(**fields)
            expire_pages()
    return len(redone)
