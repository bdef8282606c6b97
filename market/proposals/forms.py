from typing import Any

from django.forms import BooleanField, CharField, Form, TextInput

from market.proposals import refusals
from market.proposals.candidates import split_forms
from market.proposals.previews import with_plurals
from peerrev.core.refusals import Refusal

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class WordForm(Form):
    word = CharField(
        label="Word or term",
        help_text="Up to three words, in the singular, as it should be shown: black hole, Markov.",
        max_length=200,
        widget=TextInput(_AS_TYPED),
        error_messages={"required": "Type the word or term that you want listed."},
    )
    forms = CharField(
        label="Other forms",
        help_text="Other spellings, with commas between them. The plural is added if authors use one.",
        max_length=600,
        required=False,
        widget=TextInput(_AS_TYPED),
    )
    singular = BooleanField(label="Do not add the plural", required=False)

    def arguments(self) -> dict[str, Any]:
        """Raises a Refusal for a word or a form that is malformed."""
        name, forms = self.cleaned_data["word"], split_forms(self.cleaned_data["forms"])
        if not self.cleaned_data["singular"]:
            forms = with_plurals(name=name, other_forms=forms)
        return {"name": name, "other_forms": forms}

    def refuse(self, refusal: Refusal) -> None:
        """Put the reason beside the field that it is about."""
        if isinstance(refusal, refusals.InvalidForms | refusals.FormTaken):
            self.add_error("forms", str(refusal))
        elif isinstance(refusal, refusals.InvalidWord | refusals.WordTaken | refusals.TooRare):
            self.add_error("word", str(refusal))
        else:
            self.add_error(None, str(refusal))
