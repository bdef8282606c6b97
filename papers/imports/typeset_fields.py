"""The columns of a paper that come from the typesetter."""

from collections.abc import Iterable, Sequence
from typing import Any

from papers import typesetting
from papers.search.documents import search_text

Source = tuple[str, str, str | tuple[str, ...]]  # title, abstract and authors, as typed
FieldsBySource = dict[Source, dict[str, Any]]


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


def typeset_sources(sources: Iterable[Source]) -> FieldsBySource:
    return {
        source: typeset_fields(title=source[0], abstract=source[1], authors=source[2]) for source in sources
    }
