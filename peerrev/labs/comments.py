"""Comments under a suggestion."""

from django.db import transaction
from django.db.models import QuerySet

from papers.typesetting.source import printable
from peerrev.core.refusals import Refusal
from peerrev.labs import limits
from peerrev.labs.access import NotFound, OwnersOnly, locked, suggestion_in, suggestions_of
from peerrev.labs.comment_text import as_html
from peerrev.labs.models import LONGEST_COMMENT, Comment, Membership, Suggestion


class InvalidComment(Refusal):
    code = "invalid_comment"
    status = 400


def comments_on(suggestion: Suggestion) -> QuerySet[Comment]:
    return suggestion.comments.select_related("author").order_by("pk")


def add_comment(*, member: Membership, suggestion_id: int, text: str) -> Comment:
    comment = draft(member, text)
    with transaction.atomic():
        return post(comment, suggestion_in(locked(member).lab, suggestion_id))


@transaction.atomic
def delete_comment(*, member: Membership, comment_id: int) -> None:
    member = locked(member)
    comment = Comment.objects.filter(pk=comment_id, suggestion__in=suggestions_of(member.lab)).first()
    if comment is None:
        raise NotFound("That comment is no longer in the lab.")
    if comment.author_id != member.user_id and not member.is_owner:
        raise OwnersOnly("Only its author, or an owner of the lab, can delete a comment.")
    comment.delete()


def draft(member: Membership, text: str) -> Comment:
    """Checked and typeset, which is slow enough to be done before the lab is locked."""
    text = "\n".join(printable(text).splitlines()).strip()
    if not text:
        raise InvalidComment("The comment is empty.")
    if len(text) > LONGEST_COMMENT:
        raise InvalidComment(
            f"A comment holds {LONGEST_COMMENT:,} characters at most, and this has {len(text):,}."
        )
    limits.charge(limits.COMMENTING, member.user)
    return Comment(author=member.user, text=text, html=as_html(text))


def post(comment: Comment, suggestion: Suggestion) -> Comment:
    """With the lab locked. The same words twice running are one comment, sent twice."""
    last = comments_on(suggestion).last()
    if last and (last.author_id, last.text) == (comment.author_id, comment.text):
        return last
    if suggestion.comments.count() >= limits.MOST_COMMENTS:
        raise limits.Full(f"This paper has {limits.MOST_COMMENTS:,} comments, which is the limit.")
    comment.suggestion = suggestion
    comment.save()
    return comment
