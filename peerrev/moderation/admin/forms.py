from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts import handles
from accounts.models import User
from accounts.moderation_log import LONGEST_REASON
from market import opening
from market.proposals.deciding import MAX_REASON

_NO_NAMES = "The log keeps it for good, so name nobody."


def _reason(help_text: str, *, longest: int = LONGEST_REASON, initial: str = "") -> forms.CharField:
    return forms.CharField(
        max_length=longest,
        initial=initial,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=f"{help_text} {_NO_NAMES}",
        error_messages={"required": "Give a reason."},
    )


class ReasonForm(forms.Form):
    reason = _reason("For the other moderators.")

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


class AccountForm(ReasonForm):
    reason = _reason("The player can read it in the export of their data.")


class ReversalForm(ReasonForm):
    reason = _reason("The player sees it on their statement.")


class VoidingForm(ReasonForm):
    reason = _reason("Each of these players sees it.")


class CloseForm(ReasonForm):
    reason = _reason("Every player sees it.", longest=opening.LONGEST_REASON)


class RetryForm(ReasonForm):
    reason = _reason("For the other moderators.", initial="arXiv may be answering again.")


class ApprovalForm(ReasonForm):
    reason = _reason("The proposer sees it.", longest=MAX_REASON, initial="A good word for the market.")


class RejectionForm(ReasonForm):
    reason = _reason("The proposer sees it.", longest=MAX_REASON)


class ReportClosingForm(ReasonForm):
    with_others = forms.BooleanField(label="Close every open report about the same thing", required=False)


class RemovalForm(ReasonForm):
    reason = _reason("For the other moderators. Do not quote the comment.")


class RedactionForm(ReasonForm):
    name = forms.CharField(
        label="What to remove", max_length=254, help_text="A handle, a name or an address."
    )
    field_order = ["name"]


class RenameForm(AccountForm):
    handle = forms.CharField(label="New handle", max_length=handles.MAX_LENGTH, validators=handles.VALIDATORS)
    field_order = ["handle"]


class SuspensionForm(ReasonForm):
    scope = forms.ChoiceField(
        label="From", choices=User.Suspension, initial=User.Suspension.TRADING, widget=forms.RadioSelect
    )
    days = forms.IntegerField(
        label="For how many days",
        min_value=1,
        max_value=3650,
        initial=7,
        required=False,
        help_text="If this is empty, it lasts until a moderator lifts it.",
    )
    reason = _reason("The player sees it.")
    field_order = ["scope", "days"]

    def arguments(self) -> dict[str, Any]:
        arguments = dict(self.cleaned_data)
        days = arguments.pop("days")
        return arguments | {"until": timezone.now() + timedelta(days=days) if days else None}
