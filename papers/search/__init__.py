"""Searching titles, abstracts and authors. See docs/search.md.

papers_matching(text)        the visible papers that match, as a queryset
parse_query(text)            raises InvalidQuery, whose message says what is wrong with a search
read_search(request.GET)     the search page's parameters as a Search, or InvalidQuery
search_page(search, size=)   a page of its results: `papers`, and the cursor `next` for `after=`
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from papers.search.query import InvalidQuery, parse_query

if TYPE_CHECKING:
    from papers.search.forms import read_search
    from papers.search.results import Search, papers_matching, search_page

__all__ = ["InvalidQuery", "Search", "papers_matching", "parse_query", "read_search", "search_page"]


def __getattr__(name: str) -> Any:
    # These need the models, which cannot be imported while Django is still loading this app.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{'forms' if name == 'read_search' else 'results'}"), name)
