"""Searching the archive, and citing it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from papers.library.bibtex.entries import bibliography
from papers.search import index
from papers.search.query import parse_query
from papers.typesetting.source import printable
from peerrev.labs.agenda import archive_of, with_papers
from peerrev.labs.models import Comment, Lab, Suggestion

_OWN_FIELDS = ("arxiv_id", "title_text", "authors", "abstract", "presenter__username")


def archive_bibtex(lab: Lab, typed: str = "") -> str:
    return bibliography((each.paper, "") for each in with_papers(searched(archive_of(lab), typed)))


def searched(suggestions: QuerySet[Suggestion], typed: str) -> QuerySet[Suggestion]:
    """Papers as the site's search finds them, which may raise InvalidQuery, or by the lab's own words."""
    typed = printable(typed).strip()
    if not typed:
        return suggestions
    query = parse_query(typed)
    found = Q(paper_key__in=index.all_keys(query.condition))
    found |= Q(paper_key__in=[arxiv_id.key for arxiv_id in query.arxiv_ids])
    words = [word.strip('"“”@') for word in typed.split()]
    return suggestions.filter(found | Q(*map(_mentions, filter(None, words))))


def _mentions(word: str) -> Q:
    """In a comment, as presenter or suggester, or in a paper that the site does not hold or index."""
    in_comment = Exists(Comment.objects.filter(suggestion=OuterRef("pk"), text__icontains=word))
    in_field = [Q(**{f"{field}__icontains": word}) for field in _OWN_FIELDS]
    return Q(in_comment, *in_field, Q(suggested_by__username__iexact=word), _connector=Q.OR)
