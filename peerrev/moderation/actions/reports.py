"""Closing and redacting reports, and removing a comment that one is about."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.moderation_log import record
from market.refusals import InvalidReason, NothingToChange
from peerrev.labs.models import Comment, Lab
from peerrev.moderation import redaction
from peerrev.moderation.actions.people import check_names_nobody
from peerrev.moderation.actions.words import check_has_no_stake, lock_without_stake
from peerrev.moderation.models import Report, ReportedComment
from peerrev.moderation.moderators import NotAllowed, check_moderator


def reports_for(moderator: User) -> QuerySet[Report]:
    """Nobody sees a report about themselves, or they would know who made it."""
    others = Report.objects.exclude(player=moderator).exclude(comment__author=moderator)
    return others.select_related("reporter", "paper", "word", "player", "comment__author")


def check_may_close(moderator: User, report: Report) -> None:
    check_moderator(moderator)
    if report.accused == moderator:
        raise NotAllowed("This report is about you, so another moderator must close it.")
    if report.word:
        check_has_no_stake(moderator, report.word)


def uphold(*, moderator: User, report: Report, reason: str, with_others: bool = False) -> None:
    _close(moderator, report, Report.State.UPHELD, "uphold", reason, with_others)


def dismiss(*, moderator: User, report: Report, reason: str, with_others: bool = False) -> None:
    _close(moderator, report, Report.State.DISMISSED, "dismiss", reason, with_others)


@transaction.atomic
def redact(*, moderator: User, report: Report, name: str, reason: str) -> None:
    """For a name that deletion could not know, such as a former handle. The log does not keep it."""
    check_may_close(moderator, report)
    if redaction.mentions_of(name).search(reason):
        raise InvalidReason("Leave that name out of the reason: the log is kept for good.")
    if not (name.strip() and redaction.redact(name, id=report.id)):
        raise NothingToChange("This report does not have that, as a whole word or phrase.")
    record(moderator=moderator, action="redact", target=report, reason=reason)


@transaction.atomic
def remove_comment(*, moderator: User, report: Report, reason: str) -> None:
    """Also upholds every open report about it."""
    check_may_close(moderator, report)
    _check_reason(report, reason)
    copy = ReportedComment.objects.filter(reports=report)
    comment = Comment.objects.filter(pk__in=copy.values("original"))
    # As for any change to a lab: its author or another moderator may be deleting it too.
    list(Lab.objects.filter(pk__in=comment.values("suggestion__lab")).select_for_update(no_key=True))
    if not comment.delete()[0]:
        raise NothingToChange("This comment is no longer in its lab.")
    copy.update(removed_at=timezone.now())
    record(moderator=moderator, action="remove comment", target=report, reason=reason)
    if still_open := Report.objects.filter(state=Report.State.OPEN, comment__in=copy).first():
        uphold(moderator=moderator, report=still_open, reason=reason, with_others=True)


def _check_reason(report: Report, reason: str) -> None:
    for user in filter(None, (report.reporter, report.accused)):
        check_names_nobody(reason, user)


@transaction.atomic
def _close(moderator: User, report: Report, state: str, action: str, reason: str, with_others: bool) -> None:
    check_may_close(moderator, report)
    if report.word:
        lock_without_stake(moderator, report.word)
    _check_reason(report, reason)
    chosen = {report.kind: report.target} if with_others else {"id": report.id}
    # Two moderators must not both close one.
    closing = list(
        Report.objects.filter(state=Report.State.OPEN, **chosen).select_for_update(no_key=True).order_by("id")
    )
    if report not in closing:
        raise NothingToChange("This report has been closed already.")
    for each in closing:
        each.state = state
        each.save(update_fields=["state"])
        record(moderator=moderator, action=action, target=each, reason=reason)
