from django.db import transaction

from accounts.models import User
from peerrev.core.refusals import Refusal
from peerrev.moderation.models import Report, Target, kind_of

LONGEST_TEXT = 2000
MOST_OPEN = 50  # from one reporter

_Ground = Report.Ground
GROUNDS = {
    "paper": [_Ground.OFFENSIVE, _Ground.PRIVATE, _Ground.GARBLED, _Ground.STUFFED, _Ground.OTHER],
    "word": [_Ground.OFFENSIVE, _Ground.MISCOUNTED, _Ground.RIGGED, _Ground.OTHER],
    "player": [_Ground.HANDLE, _Ground.CHEATING, _Ground.OTHER],
}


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
    # A double click must not make two reports, nor a report outlive the deletion of either account.
    people = {reporter.pk, target.pk} if kind == "player" else {reporter.pk}
    locked = User.objects.filter(pk__in=people).select_for_update(no_key=True).order_by("pk")
    if not all(user.is_active for user in locked):
        raise InvalidReport("This account has been deleted.")
    report = open_report(reporter, target) or Report(reporter=reporter, **{kind: target})
    if not report.pk and reporter.reports_made.filter(state=Report.State.OPEN).count() >= MOST_OPEN:
        raise InvalidReport(f"You have {MOST_OPEN} reports waiting. Please let the moderators catch up.")
    report.ground, report.text = ground, text
    report.save(update_fields=["ground", "text"] if report.pk else None)
    return report
