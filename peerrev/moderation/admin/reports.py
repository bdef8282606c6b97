from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.users import signed_in
from peerrev.moderation.actions import reports
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.forms import RedactionForm, RemovalForm, ReportClosingForm
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.site import desk
from peerrev.moderation.models import Report, Target, kind_of

LATEST_SHOWN = 10


def _open_alike(report: Report) -> QuerySet[Report]:
    """What closing it can close, itself included."""
    alike = Report.objects.filter(state=Report.State.OPEN, **{report.kind: report.target})
    return alike.select_related("reporter", "paper", "word", "player", "comment__author").order_by("id")


def _redactable(report: Report) -> str:
    return f"{report.comment.text}\n\n{report.text}".strip() if report.comment else report.text


_action = partial(
    Action,
    form=ReportClosingForm,
    applies=lambda report: report.state == Report.State.OPEN,
    check=reports.check_may_close,
    preview=lambda report: {"reports": _open_alike(report)},
    depends_on=lambda report: list(_open_alike(report).values_list("id", "ground", "text")),
)


def reports_about(request: HttpRequest, target: Target, *, but: int = 0) -> list[Report]:
    about = reports.reports_for(signed_in(request)).filter(**{kind_of(target): target})
    return list(about.exclude(id=but).order_by("-id")[:LATEST_SHOWN])


@admin.register(Report, site=desk)
class ReportPages(Pages[Report]):
    heading = "Reports"
    views = {"open": Q(state=Report.State.OPEN), "all": Q()}
    row_actions = [
        _action(
            "remove-comment",
            "Remove the comment",
            reports.remove_comment,
            "The comment is deleted from its lab, and every open report about it is upheld.",
            "The comment is removed.",
            form=RemovalForm,
            applies=lambda report: report.comment and report.comment.original_id,
            is_final=True,
        ),
        _action(
            "uphold",
            "Uphold",
            reports.uphold,
            "The report is closed as right. That does nothing to what it is about: act on that separately.",
            "The report is upheld.",
        ),
        _action(
            "dismiss",
            "Dismiss",
            reports.dismiss,
            "The report is closed, with nothing to be done.",
            "The report is dismissed.",
        ),
        Action(
            "redact",
            "Redact",
            reports.redact,
            "Wherever this report has it, “[removed]” takes its place.",
            "The report is redacted.",
            form=RedactionForm,
            applies=_redactable,
            check=reports.check_may_close,
            is_final=True,
            preview=lambda report: {"quotation": _redactable(report)},
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.reports_for(signed_in(request))

    def row_context(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        return {"reports": reports_about(request, row.target, but=row.id)}
