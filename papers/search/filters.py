"""A query as a filter on rows that have a paper, words of their own, or both, such as saved papers."""

from collections.abc import Callable

from django.db.models import Q

from papers.search import index
from papers.search.conditions import AllOf, AnyOf, Condition, Phrase, Selection
from papers.search.folding import stems, subscripts_apart, umlauts_spelt_out
from papers.search.query import Query
from papers.search.terms import Group, Term, Words


def searchable(text: str) -> str:
    """What to store of a row's own words."""
    readings = dict.fromkeys([text, subscripts_apart(umlauts_spelt_out(text))])
    return f" {' _ '.join(dict.fromkeys(' '.join(stems(reading)) for reading in readings))} "


def matching(query: Query, *, paper: str = "paper", words: str = "note_words") -> Q:
    """The row's own words count as part of its paper's text, so one word of a query may be in each."""
    found = _matching(query, words, lambda condition: Q(**{f"{paper}__in": index.all_keys(condition)}))
    return found & Q(**{f"{paper}__day__range": query.days}) if query.days else found


def matching_text(
    query: Query, *, text: str = "search_text", key: str = "paper_key", words: str = "note_words"
) -> Q:
    """The same for rows with a search text of their own, with a space at either end, and no listing day."""

    def in_text(condition: Condition) -> Q:
        match condition:
            case Selection(keys=keys) if keys:
                return Q(**{f"{key}__in": keys})
            case Phrase():
                return _contains(text, condition)
            case AnyOf(options):
                return Q(*map(in_text, options), _connector=Q.OR)
            case AllOf(wanted, unwanted):
                return Q(*map(in_text, wanted), *(~in_text(each) for each in unwanted))

    return Q(pk__in=[]) if query.days else _matching(query, words, in_text)


def _matching(query: Query, words: str, in_paper: Callable[[Condition], Q]) -> Q:
    def has(part: Term | Group) -> Q:
        if isinstance(part, Group):
            wanted = [Q(*map(has, options), _connector=Q.OR) for options in part.wanted]
            return Q(*wanted, *(~has(each) for each in part.unwanted))
        spellings = part.spellings if isinstance(part, Words) and part.is_anywhere else []
        return Q(in_paper(part.condition), *(_contains(words, each) for each in spellings), _connector=Q.OR)

    if query.arxiv_ids:  # a note may mention one, perhaps with its version
        mentions = (Phrase(tuple(stems(each.text)), is_prefix=True) for each in query.arxiv_ids)
        return Q(in_paper(query.condition), *(_contains(words, each) for each in mentions), _connector=Q.OR)
    found = has(Group(query.wanted, query.unwanted))
    return found | in_paper(query.as_title) if query.text and not query.is_plain else found


def _contains(column: str, phrase: Phrase) -> Q:
    return Q(**{f"{column}__contains": phrase.padded})
