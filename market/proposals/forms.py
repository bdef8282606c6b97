from typing import Any

from django.forms import CharField, Form, TextInput

from market.proposals import refusals
from market.proposals.candidates import split_forms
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
        help_text="Plurals and other spellings, with commas between them. The preview suggests some.",
        max_length=600,
        required=False,
        widget=TextInput(_AS_TYPED),
    )

    def arguments(self) -> dict[str, Any]:
        return {"name": self.cleaned_data["word"], "other_forms": split_forms(self.cleaned_data["forms"])}

    def refuse(self, refusal: Refusal) -> None:
        """Put the reason beside the field that it is about."""
        if isinstance(refusal, refusals.InvalidForms | refusals.FormTaken):
            self.add_error("forms", str(refusal))
        elif isinstance(refusal, refusals.InvalidWord | refusals.WordTaken | refusals.TooRare):
            self.add_error("word", str(refusal))
        else:
            self.add_error(None, str(refusal))
