"""Reading a reader's library."""

from django.db.models import Q, QuerySet

from accounts.models import User
from papers.library.models import SavedPaper
from papers.models import Paper
from papers.search import index, parse_query
from papers.search.terms import Term, Words


def find_saved(user: User, paper: Paper) -> SavedPaper | None:
    return SavedPaper.objects.filter(user=user, paper=paper).first()


def library_of(user: User, *, query: str = "") -> QuerySet[SavedPaper]:
    """The visible papers, last saved first. Raises InvalidQuery where the search page would refuse."""
    saved = SavedPaper.objects.filter(user=user, paper__is_hidden=False)
    if query.strip():
        saved = saved.filter(_matching(query))
    return saved.select_related("paper").order_by("-id")


def _matching(text: str) -> Q:
    query = parse_query(text)
    if query.arxiv_id:
        return Q(paper=query.arxiv_id.key) | Q(note__icontains=query.arxiv_id.text)
    wanted = [Q(*map(_has, group), _connector=Q.OR) for group in query.wanted]
    return Q(*wanted, *(~_has(term) for term in query.unwanted))


def _has(term: Term) -> Q:
    """A note counts as part of its paper's text, so one word may be in each."""
    in_paper = Q(paper__in=index.all_keys(term.condition))
    if not isinstance(term, Words) or term.title_only:
        return in_paper
    phrase = " ".join(term.in_text.tokens)
    return in_paper | Q(note_words__contains=f" {phrase}" if term.is_prefix else f" {phrase} ")
