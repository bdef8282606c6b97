"""Closing and redacting reports."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.moderation_log import record
from market.refusals import InvalidReason, NothingToChange
from peerrev.moderation import redaction
from peerrev.moderation.actions.people import check_names_nobody
from peerrev.moderation.actions.words import check_has_no_stake, lock_without_stake
from peerrev.moderation.models import Report
from peerrev.moderation.moderators import NotAllowed, check_moderator


def reports_for(moderator: User) -> QuerySet[Report]:
    """Nobody sees a report about themselves, or they would know who made it."""
    return Report.objects.exclude(player=moderator).select_related("reporter", "paper", "word", "player")


def check_may_close(moderator: User, report: Report) -> None:
    check_moderator(moderator)
    if report.player_id == moderator.pk:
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
def _close(moderator: User, report: Report, state: str, action: str, reason: str, with_others: bool) -> None:
    check_may_close(moderator, report)
    if report.word:
        lock_without_stake(moderator, report.word)
    for user in filter(None, (report.reporter, report.player)):
        check_names_nobody(reason, user)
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
