"""The services check what is typed. These forms only carry it, and keep it when it is refused."""

import calendar
import re
from typing import Any

from django import forms

from peerrev.labs.founding import time_zones
from peerrev.labs.models import LONGEST_NAME

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_FORMULAS = "Formulas between dollar signs are typeset."


class NameForm(forms.Form):
    name = forms.CharField(widget=forms.TextInput({"maxlength": LONGEST_NAME, "autocomplete": "off"}))


class NewLabForm(NameForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-device-zone": ""}))

    def clean_time_zone(self) -> str:
        """It comes from the browser, so she could not mend one that the server does not know."""
        return time_zones().get(self.cleaned_data["time_zone"].lower(), "UTC")


class MeetingForm(forms.Form):
    weekday = forms.TypedChoiceField(
        label="Day",
        choices=[("", "No weekly meeting"), *enumerate(calendar.day_name)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    time_zone = forms.ChoiceField(help_text="The meeting keeps its hour there when the clocks change.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Of the many old names, only the lab's own.
        places = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/|UTC")
        names = [
            name for name in time_zones().values() if places.match(name) or name == self.initial["time_zone"]
        ]
        field = self.fields["time_zone"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(name, name.replace("_", " ")) for name in names]


class SuggestForm(forms.Form):
    paper = forms.CharField(
        label="Suggest a paper", widget=forms.TextInput(_AS_TYPED | {"placeholder": "An arXiv id or link"})
    )
    comment = forms.CharField(
        label="Why (optional)", required=False, widget=forms.TextInput({"autocomplete": "off"})
    )


class CommentForm(forms.Form):
    text = forms.CharField(label="Your comment", help_text=_FORMULAS, widget=forms.Textarea({"rows": 3}))


class InvitationForm(forms.Form):
    invitation = forms.CharField(label="Invitation link", widget=forms.TextInput(_AS_TYPED))


class PresenterForm(forms.Form):
    presenter = forms.CharField(
        required=False,
        help_text="A member’s handle. Leave it empty for nobody.",
        widget=forms.TextInput(_AS_TYPED | {"list": "handles"}),
    )


class DayForm(forms.Form):
    on = forms.DateField(label="Discussed on", widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
