"""The parameters of the search page, which its feed and the API share."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from django import forms

from papers.formats.dates import calendar_date
from papers.formats.errors import InvalidRecord
from papers.search.query import InvalidQuery, Query, is_passage, parse_query
from papers.search.results import Cursor, Search


class DayField(forms.DateField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, widget=forms.DateInput({"type": "date"}))

    def to_python(self, value: Any) -> date | None:
        """Any year will do in the plain spelling, since scripts send 9999-12-31 for no end."""
        with suppress(ValueError):
            return date.fromisoformat(str(value))
        try:
            return calendar_date(value) if str(value or "").strip() else None
        except InvalidRecord as error:
            raise forms.ValidationError(f"That day cannot be searched: {error}.") from error


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    since = DayField("From")
    until = DayField("To")
    sort = forms.CharField(
        label="Order",
        required=False,
        widget=forms.Select(choices=[("best", "Best match"), ("newest", "Newest first")]),
    )
    after = forms.CharField(required=False)

    passage = ""

    def clean_q(self) -> Query:
        if not self.cleaned_data["q"] and (self.data.get("since") or self.data.get("until")):
            return Query()  # every paper of those days
        try:
            return parse_query(self.cleaned_data["q"])
        except InvalidQuery as error:
            if is_passage(self.cleaned_data["q"]):
                self.passage = self.cleaned_data["q"]
                return Query()
            raise forms.ValidationError(str(error)) from error

    def clean_until(self) -> date | None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data["until"]
        if since and until and until < since:
            raise forms.ValidationError("The last day is before the first.")
        return until  # type: ignore[no-any-return]

    def clean_sort(self) -> str:
        sort: str = self.cleaned_data["sort"].lower()
        if sort not in ("", "newest", "best"):
            raise forms.ValidationError("The order is either “newest” or “best”.")
        return sort

    def clean_after(self) -> Cursor | None:
        try:
            return Cursor.parse(self.cleaned_data["after"]) if self.cleaned_data["after"] else None
        except InvalidQuery as error:
            raise forms.ValidationError(str(error)) from error

    def search(self, *, default_sort: str = "newest") -> Search:
        values = self.cleaned_data
        best_first = (values["sort"] or default_sort) == "best"
        return Search(
            values["q"], values["since"], values["until"], best_first, values["after"], self.passage
        )


def read_search(parameters: Mapping[str, Any]) -> Search:
    """From `q`, and optionally `since`, `until`, `sort` and `after`. Raises InvalidQuery."""
    form = SearchForm(parameters)
    if not form.is_valid():
        raise InvalidQuery(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.search()
