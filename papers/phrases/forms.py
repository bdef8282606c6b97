from datetime import date

from django import forms

from papers.search.errors import InvalidQuery
from papers.search.forms import DayField


class DaysForm(forms.Form):
    since = DayField("From")
    until = DayField("To")

    def days(self) -> tuple[date | None, date | None]:
        """Raises InvalidQuery."""
        if not self.is_valid():
            raise InvalidQuery(" ".join(str(error) for errors in self.errors.values() for error in errors))
        since, until = self.cleaned_data["since"], self.cleaned_data["until"]
        if since and until and until < since:
            raise InvalidQuery("The last day is before the first.")
        return since, until
