"""Reading the agenda and the archive, in a fixed number of queries."""

from collections.abc import Iterable

from django.db.models import Count, Exists, F, Min, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from papers.models import Paper
from peerrev.labs.access import suggestions_of
from peerrev.labs.models import Comment, Lab, Suggestion, Vote

State = Suggestion.State


def counted(lab: Lab, viewer: User | None = None) -> QuerySet[Suggestion]:
    """Suggestions in any state, with `vote_count`, `comment_count` and the viewer's `has_voted`."""
    her_vote = Vote.objects.filter(suggestion=OuterRef("pk"), user=viewer.pk if viewer else None)
    return (
        suggestions_of(lab)
        .select_related("suggested_by", "presenter")
        .annotate(vote_count=_count(Vote), comment_count=_count(Comment), has_voted=Exists(her_vote))
    )


def agenda_of(lab: Lab, viewer: User | None = None) -> QuerySet[Suggestion]:
    """Those that an owner has placed, then the rest by votes. In a tie, the earlier suggestion is first."""
    order = (F("position").asc(nulls_last=True), F("vote_count").desc(), "suggested_at", "pk")
    return counted(lab, viewer).filter(state=State.OPEN).order_by(*order)


def archive_of(lab: Lab, viewer: User | None = None) -> QuerySet[Suggestion]:
    return counted(lab, viewer).filter(state=State.DISCUSSED).order_by("-discussed_on", "-pk")


def lapsed_of(lab: Lab, viewer: User | None = None) -> QuerySet[Suggestion]:
    return counted(lab, viewer).filter(state=State.LAPSED).order_by("-wanted_at", "-pk")


def with_papers(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Fill in each one's `paper`, with one query."""
    found = list(suggestions)
    papers = Paper.objects.visible().defer("search_text")
    held = papers.in_bulk([suggestion.paper_key for suggestion in found])
    for suggestion in found:
        suggestion.paper = held.get(suggestion.paper_key) or suggestion.stand_in()
    return found


def with_reasons(suggestions: list[Suggestion]) -> list[Suggestion]:
    """Fill in each one's `reason`, with one query: its first comment, if that is by whoever suggested it."""
    comments = Comment.objects.filter(suggestion__in=suggestions)
    firsts = comments.values("suggestion").annotate(first=Min("pk")).values("first")
    theirs = Comment.objects.filter(pk__in=firsts, author=F("suggestion__suggested_by"))
    reasons = {comment.suggestion_id: comment for comment in theirs}
    for suggestion in suggestions:
        suggestion.reason = reasons.get(suggestion.pk)
    return suggestions


def _count(model: type[Vote] | type[Comment]) -> Coalesce:
    """As a subquery, since joining both would multiply votes by comments."""
    rows = model.objects.filter(suggestion=OuterRef("pk")).values("suggestion")
    return Coalesce(Subquery(rows.annotate(count=Count("*")).values("count")), 0)
