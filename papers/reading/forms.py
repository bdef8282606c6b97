"""The forms of the reading settings page."""

from typing import Any, ClassVar

from django import forms
from django.forms import model_to_dict

from accounts.models import User
from papers.reading import watches
from papers.reading.models import Filters
from papers.reading.mutes import split_mutes
from papers.search.results import papers_matching


class SettingsForm(forms.Form):
    """The page sends all of these together, so that pressing one's button loses nothing typed in another."""

    refused_field: ClassVar[str]  # beside which a refusal is shown
    use_required_attribute = False

    @property
    def is_edited(self) -> bool:
        return bool(self.data.get(self.refused_field, "").strip())

    def unsent(self) -> "SettingsForm":
        """The same form as it was typed, with no complaint about what is unfinished."""
        return type(self)(initial={field.name: field.data for field in self})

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
        help_text="Words, phrases or searches such as cat:cs.CV or author:Wang, J., one to a line. "
        "Papers that match are folded away under their day, with a count.",
    )
    # As the page first showed them. Only what differs is saved, so an old tab overwrites nothing.
    shown_cross_lists = forms.BooleanField(required=False, widget=forms.HiddenInput)
    shown_replacements = forms.BooleanField(required=False, widget=forms.HiddenInput)
    shown_mutes = forms.CharField(required=False, max_length=20_000, widget=forms.HiddenInput)

    @classmethod
    def showing(cls, filters: Filters) -> "FiltersForm":
        values: dict[str, Any] = model_to_dict(filters, ["cross_lists", "replacements"])
        values["mutes"] = "\n".join(filters.mutes)
        return cls(initial=values | {f"shown_{name}": value for name, value in values.items()})

    @property
    def is_edited(self) -> bool:
        if "mutes" not in self.data:
            return False
        return not self.is_valid() or model_to_dict(self._filters()) != model_to_dict(self._filters("shown_"))

    def save(self, user: User) -> str:
        before = self._filters("shown_") if "shown_mutes" in self.data else watches.filters_of(user)
        watches.change_filters(user=user, before=before, after=self._filters())
        return "Your filters are saved."

    def _filters(self, prefix: str = "") -> Filters:
        values = self.cleaned_data
        return Filters(
            cross_lists=values[f"{prefix}cross_lists"],
            replacements=values[f"{prefix}replacements"],
            mutes=split_mutes(values[f"{prefix}mutes"], whole=values["shown_mutes"].splitlines()),
        )


def _warning_if_none(query: str) -> str:
    return "" if papers_matching(query).exists() else " There are none here so far, so check the spelling."
