from django.db import transaction

from accounts.models import User
from peerrev.core.refusals import Refusal
from peerrev.labs import access
from peerrev.labs.models import Comment, Membership
from peerrev.moderation.models import Report, ReportedComment, Target, kind_of

LONGEST_TEXT = 2000
MOST_OPEN = 50  # from one reporter

_Ground = Report.Ground
GROUNDS = {
    "paper": [_Ground.OFFENSIVE, _Ground.PRIVATE, _Ground.GARBLED, _Ground.STUFFED, _Ground.OTHER],
    "word": [_Ground.OFFENSIVE, _Ground.MISCOUNTED, _Ground.RIGGED, _Ground.OTHER],
    "player": [_Ground.HANDLE, _Ground.CHEATING, _Ground.OTHER],
    "comment": [_Ground.OFFENSIVE, _Ground.PRIVATE, _Ground.SPAM, _Ground.OTHER],
}
PUBLIC_KINDS = ["paper", "word", "player"]


class InvalidReport(Refusal):
    code = "invalid"
    status = 400


def open_report(reporter: User, target: Target) -> Report | None:
    return reporter.reports_made.filter(state=Report.State.OPEN, **{kind_of(target): target}).first()


@transaction.atomic
def file_report(*, reporter: User, target: Target, ground: str, text: str = "") -> Report:
    """Reporting the same thing again, while the first is open, rewrites that report."""
    kind, text = kind_of(target), text.strip()
    if target == reporter:
        raise InvalidReport("You cannot report yourself.")
    if ground not in GROUNDS[kind]:
        raise InvalidReport(f"Choose what is wrong with this {kind}.")
    if len(text) > LONGEST_TEXT or "\x00" in text:
        raise InvalidReport(f"Write plain text of up to {LONGEST_TEXT:,} characters.")
    if ground == Report.Ground.OTHER and not text:
        raise InvalidReport("Say what is wrong, so that a moderator knows what to look for.")
    _lock_accounts({reporter.pk, target.pk} if kind == "player" else {reporter.pk})
    report = open_report(reporter, target) or Report(reporter=reporter, **{kind: target})
    if not report.pk and reporter.reports_made.filter(state=Report.State.OPEN).count() >= MOST_OPEN:
        raise InvalidReport(f"You have {MOST_OPEN} reports waiting. Please let the moderators catch up.")
    report.ground, report.text = ground, text
    report.save(update_fields=["ground", "text"] if report.pk else None)
    return report


def comment_for(member: Membership, comment_id: int) -> Comment:
    comments = Comment.objects.filter(suggestion__in=access.suggestions_of(member.lab))
    if comment := comments.select_related("author", "suggestion").filter(pk=comment_id).first():
        return comment
    raise access.NotFound("There is no such comment in this lab. It may have been deleted.")


@transaction.atomic
def report_comment(*, member: Membership, comment_id: int, ground: str, text: str = "") -> Report:
    """Moderators get a copy, so that deleting the comment does not hide it from them."""
    author_id = comment_for(member, comment_id).author_id
    if author_id == member.user_id:
        raise InvalidReport("This comment is your own. You can delete it instead.")
    _lock_accounts({member.user_id, author_id})
    comment = comment_for(access.locked(member), comment_id)
    copy, _ = ReportedComment.objects.get_or_create(
        original=comment, defaults={"author": comment.author, "text": comment.text}
    )
    return file_report(reporter=member.user, target=copy, ground=ground, text=text)


def _lock_accounts(keys: set[int]) -> None:
    """A double click must not make two reports, nor a report outlive the deletion of either account."""
    locked = User.objects.filter(pk__in=keys).select_for_update(no_key=True).order_by("pk")
    if not all(user.is_active for user in locked):
        raise InvalidReport("This account has been deleted.")
