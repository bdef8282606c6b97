import re
from typing import Any

from django import forms

from market.call_terms import LEAST_STAKE, MOST_STAKE
from market.constants import MAX_KEY_LENGTH
from market.models import Call

_STAKES = f"A stake is {LEAST_STAKE} to {MOST_STAKE} whole credits."


class StakeField(forms.IntegerField):
    """As people type it: 50, 50.00, 50,00 or 50 credits."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(re.sub(r"(?i)([.,]00?)?\s*(credits?)?$", "", str(value or "").strip()[:40]))


class CallForm(forms.Form):
    stake = StakeField(
        min_value=LEAST_STAKE,
        max_value=MOST_STAKE,
        error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], _STAKES),
    )
    side = forms.ChoiceField(
        choices=Call.Side,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Press Over or Under."),
    )
    line = forms.IntegerField(min_value=0)  # that the ticket showed
    key = forms.CharField(max_length=MAX_KEY_LENGTH)

    def fault(self) -> str:
        for name in ("stake", "side"):
            if name in self.errors:
                return str(self.errors[name][0])
        return "This ticket was out of date. Please try again."
