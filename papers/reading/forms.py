from django import forms

from papers.reading.watches import LONGEST_SEARCH


class SearchWatchForm(forms.Form):
    query = forms.CharField(
        label="Watch a search",
        max_length=LONGEST_SEARCH,
        help_text='Anything that you can search for, such as "black hole" -merger cat:gr-qc',
    )


class AuthorWatchForm(forms.Form):
    name = forms.CharField(
        label="Watch an author", max_length=200, help_text="The name as it appears on their papers."
    )


class FiltersForm(forms.Form):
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
