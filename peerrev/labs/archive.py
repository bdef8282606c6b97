"""Searching the archive, and citing it."""

from collections import defaultdict
from itertools import chain

from django.db.models import QuerySet

from papers.library.bibtex.entries import bibliography
from papers.search import index
from papers.search.conditions import AnyOf, Condition, Selection, holds
from papers.search.documents import GAP
from papers.search.folding import stems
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
    finder = _Finder(suggestions)
    if query.arxiv_ids:
        found = {each.key for each in query.arxiv_ids}
        found.update(*(finder.mentioning(Words.typed(each.text, is_prefix=True)) for each in query.arxiv_ids))
    else:
        found = finder.matching(Group(query.wanted, query.unwanted)) | finder.indexed(query.as_title)
    if query.days:
        found &= finder.indexed(Selection((), days=query.days))
    return suggestions.filter(paper_key__in=found)


class _Finder:
    """Gives the keys of papers, of which a lab has each once."""

    def __init__(self, suggestions: QuerySet[Suggestion]) -> None:
        comments = Comment.objects.filter(suggestion__in=suggestions.values("pk"))
        folded: dict[int, list[str]] = defaultdict(list)
        for key, *texts in chain(
            suggestions.order_by().values_list("paper_key", *_OWN_FIELDS, "suggested_by__username"),
            comments.values_list("suggestion__paper_key", "text"),
        ):
            folded[key] += [f" {' '.join(stems(str(text)))} " for text in texts if text]
        self._own_words = {key: GAP.join(texts) for key, texts in folded.items()}
        self._all = set(folded)

    def indexed(self, condition: Condition) -> set[int]:
        return index.keys_among(condition, self._all)

    def mentioning(self, words: Words) -> set[int]:
        """In a comment, as presenter or suggester, or in a paper that the site does not hold or index."""
        sought = AnyOf(tuple(words.spellings))
        return {key for key, text in self._own_words.items() if holds(sought, text)}

    def matching(self, part: Term | Group) -> set[int]:
        if isinstance(part, Group):
            wanted = (set().union(*map(self.matching, options)) for options in part.wanted)
            return self._all.intersection(*wanted).difference(*map(self.matching, part.unwanted))
        found = self.indexed(part.condition)
        return found | self.mentioning(part) if isinstance(part, Words) and part.is_anywhere else found
