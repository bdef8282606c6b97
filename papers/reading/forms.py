"""The forms of the reading settings page."""

import re
from typing import ClassVar

from django import forms

from accounts.models import User
from papers.reading import watches
from papers.search.results import papers_matching

_MUTED_TERM = re.compile(r'(?:"[^"\n]*"|[^,;\n])+')  # a comma between quotation marks parts nothing


class SettingsForm(forms.Form):
    refused_field: ClassVar[str]  # beside which a refusal is shown

    def save(self, user: User) -> str:
        """Says what was done, or raises a Refusal."""
        raise NotImplementedError


class SearchWatchForm(SettingsForm):
    refused_field = "query"

    query = forms.CharField(
        label="Watch a search",
        max_length=watches.LONGEST_SEARCH,
        help_text='Anything that you can search for, such as "black hole" -merger cat:gr-qc',
    )

    def save(self, user: User) -> str:
        query = self.cleaned_data["query"]
        watches.watch_search(user=user, query=query)
        return "Papers that match that search will appear in Your papers." + _warning_if_none(query)


class AuthorWatchForm(SettingsForm):
    refused_field = "name"

    name = forms.CharField(
        label="Watch an author", max_length=200, help_text="The name as it appears on their papers."
    )

    def save(self, user: User) -> str:
        name = self.cleaned_data["name"]
        query = watches.watch_author(user=user, name=name)
        return f"Papers by {name} will appear in Your papers." + _warning_if_none(query)


class FiltersForm(SettingsForm):
    refused_field = "mutes"

    cross_lists = forms.BooleanField(label="Show cross-lists", required=False)
    replacements = forms.BooleanField(label="Show replacements (new versions of papers)", required=False)
    mutes = forms.CharField(
        label="Muted terms",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Words, phrases or searches such as cat:cs.CV, one to a line or with commas between them. "
        "Papers that match are folded away under their day, with a count.",
    )

    def save(self, user: User) -> str:
        watches.set_filters(
            user=user,
            cross_lists=self.cleaned_data["cross_lists"],
            replacements=self.cleaned_data["replacements"],
            mutes=_MUTED_TERM.findall(self.cleaned_data["mutes"]),
        )
        return "Your filters are saved."


def _warning_if_none(query: str) -> str:
    return "" if papers_matching(query).exists() else " There are none here so far, so check the spelling."
