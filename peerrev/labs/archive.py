"""Searching the archive, and citing it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from papers.library.bibtex.entries import bibliography
from papers.search import index
from papers.search.conditions import Condition, Selection
from papers.search.folding import plain_words
from papers.search.query import parse_query
from papers.search.terms import Group, Term, Words
from papers.typesetting.source import printable
from peerrev.labs.agenda import archive_of, with_papers
from peerrev.labs.models import Comment, Lab, Suggestion

_OWN_FIELDS = ("arxiv_id", "title_text", "authors", "abstract", "presenter__username")


def archive_bibtex(lab: Lab, typed: str = "") -> str:
    return bibliography((each.paper, "") for each in with_papers(searched(archive_of(lab), typed)))


def searched(suggestions: QuerySet[Suggestion], typed: str) -> QuerySet[Suggestion]:
    """As the site's search, which may raise InvalidQuery, but each word may also be one of the lab's own."""
    typed = printable(typed).strip()
    if not typed:
        return suggestions
    query = parse_query(typed)
    if query.arxiv_ids:
        return suggestions.filter(Q(paper_key__in=[each.key for each in query.arxiv_ids]) | _mentions(typed))
    finder = _Finder(suggestions, typed)
    found = finder.matching(Group(query.wanted, query.unwanted)) | finder.indexed(query.as_title)
    if query.days:
        found &= finder.indexed(Selection((), days=query.days))
    return suggestions.filter(paper_key__in=found)


class _Finder:
    """Gives the keys of papers, of which a lab has each once."""

    def __init__(self, suggestions: QuerySet[Suggestion], typed: str) -> None:
        self._keys = suggestions.order_by().values_list("paper_key", flat=True)
        self._all = set(self._keys)
        # A query's words have lost their accents and hyphens, which comments and handles keep.
        self._as_typed = {tuple(plain_words(word)): word.strip('"“”@()-*') for word in typed.split()}

    def indexed(self, condition: Condition) -> set[int]:
        return index.keys_among(condition, self._all)

    def matching(self, part: Term | Group) -> set[int]:
        if isinstance(part, Group):
            wanted = (set().union(*map(self.matching, options)) for options in part.wanted)
            return self._all.intersection(*wanted).difference(*map(self.matching, part.unwanted))
        found = self.indexed(part.condition)
        if isinstance(part, Words) and part.is_anywhere:
            found.update(self._keys.filter(_mentions(self._as_typed.get(part.words, " ".join(part.words)))))
        return found


def _mentions(word: str) -> Q:
    """In a comment, as presenter or suggester, or in a paper that the site does not hold or index."""
    in_comment = Exists(Comment.objects.filter(suggestion=OuterRef("pk"), text__icontains=word))
    in_field = [Q(**{f"{field}__icontains": word}) for field in _OWN_FIELDS]
    return Q(in_comment, *in_field, Q(suggested_by__username__iexact=word), _connector=Q.OR)
