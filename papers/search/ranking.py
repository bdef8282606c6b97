"""Best match first: a few tiers, each newest first.

Unlike a score, tiers are the same on both databases, and do not shift under a cursor when papers arrive.
"""

from papers.search.conditions import AllOf, AnyOf, Condition
from papers.search.query import Query
from papers.search.terms import Words


def tiers(query: Query) -> list[Condition]:
    """Between them they hold each match once."""
    tests = _tests(query)
    matches = query.condition
    return [
        AllOf((*matches.wanted, *tests[rank : rank + 1]), (*matches.unwanted, *tests[:rank]))
        for rank in range(len(tests) + 1)
    ]


def _tests(query: Query) -> list[Condition]:
    groups = [words for group in query.wanted if (words := [t for t in group if isinstance(t, Words)])]
    if not groups:
        return []
    in_title = tuple(AnyOf(tuple(term.in_title for term in group)) for group in groups)
    if len(groups) == 1:
        return [in_title[0]]
    if any(len(group) > 1 or group[0].is_prefix for group in groups):
        return [AllOf(in_title), AnyOf(in_title)]
    together = Words(tuple(word for (term,) in groups for word in term.words))
    return [
        AnyOf((together.in_title, *together.in_names)),
        AllOf(in_title),
        together.in_text,
        AnyOf(in_title),
    ]
