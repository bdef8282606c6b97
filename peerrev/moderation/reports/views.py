import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.users import signed_in
from peerrev.core.refusals import Refusal
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page
from peerrev.moderation.models import Report
from peerrev.moderation.reports.filing import (
    GROUNDS,
    LONGEST_TEXT,
    comment_for,
    file_report,
    open_report,
    report_comment,
)
from peerrev.moderation.reports.targets import target_or_404


class ReportForm(forms.Form):
    ground = forms.ChoiceField(
        label="What is wrong?", widget=forms.RadioSelect, error_messages={"required": "Choose one."}
    )
    text = forms.CharField(
        label="What should the moderators know?",
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea(attrs={"rows": 4}),
        help_text="Only moderators see your report and your handle.",
    )

    def __init__(self, kind: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ground = self.fields["ground"]
        assert isinstance(ground, forms.ChoiceField)
        ground.choices = [(each.value, each.label) for each in GROUNDS[kind]]


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, kind: str, spelling: str) -> HttpResponse:
    user, target = signed_in(request), target_or_404(kind, spelling)
    back = (
        reverse("player", args=[target.username]) if isinstance(target, User) else target.get_absolute_url()
    )
    file = partial(file_report, reporter=user, target=target)
    return _page(request, kind, target, open_report(user, target), file, back)


@lab_page
def lab_comment(request: HttpRequest, member: Membership, comment_id: int) -> HttpResponse:
    comment = comment_for(member, comment_id)
    earlier = member.user.reports_made.filter(state=Report.State.OPEN, comment__original=comment).first()
    file = partial(report_comment, member=member, comment_id=comment_id)
    return _page(request, "comment", comment, earlier, file, comment.suggestion.get_absolute_url())


def _page(
    request: HttpRequest,
    kind: str,
    target: object,
    earlier: Report | None,
    file: Callable[..., Report],
    back: str,
) -> HttpResponse:
    initial = {"ground": earlier.ground, "text": earlier.text} if earlier else None
    form = ReportForm(kind, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid() and earlier and _would_overwrite_unseen(earlier, form):
        form.add_error(
            None,
            "Nothing was sent: you have a report that this page had not shown. To replace it, send again.",
        )
    if form.is_valid():
        try:
            file(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error("text", str(refusal))
        else:
            messages.success(request, "Thank you. A moderator will look at your report.")
            return redirect(back)
    context = {"kind": kind, "target": target, "back": back, "earlier": earlier, "form": form}
    context["shown"] = _digest(earlier.text if earlier else "")
    return render(request, "reports/report.html", context, status=400 if form.errors else 200)


def _would_overwrite_unseen(earlier: Report, form: ReportForm) -> bool:
    """As from a second tab. The same text again is only a second click."""
    present = _digest(earlier.text)
    return earlier.text not in ("", form.cleaned_data["text"]) and form.data.get("shown", present) != present


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
