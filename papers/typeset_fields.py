"""The columns of a paper that come from the typesetter."""

from collections.abc import Sequence
from typing import Any

from papers import typesetting
from papers.search.documents import search_text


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
