from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from market.matching import normal_form
from market.models import Form
from market.players.portfolios import held_slugs
from market.views.choices import chosen
from market.views.example import worked_example
from market.words.movers import top_movers
from market.words.overview import SORTS, USAGE_SPAN, market_rows
from papers import taxonomy
from papers.caching import cache_for_visitors

WORDS_A_PAGE = 250
COLUMNS = {
    "word": "Word",
    "price": "Price",
    "change1": "1 listing",
    "change5": "5 listings",
    "change20": "20 listings",
    "usage": "Usage",
    "holders": "Holders",
}


class FindForm(forms.Form):
    q = forms.CharField(
        label="Find a word",
        required=False,
        max_length=80,
        widget=forms.SearchInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    field = forms.ChoiceField(
        label="Used in",
        required=False,
        choices=[("", "Any field"), *((code, field.name) for code, field in taxonomy.FIELDS.items())],
        error_messages={"invalid_choice": "arXiv has no such field. Choose one from the list."},
    )


@require_safe
def market(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("field", "").strip()  # a category or an archive, such as cs, stands for its field
    form = FindForm({"q": request.GET.get("q", ""), "field": taxonomy.subject(code).field or code})
    form.is_valid()  # a choice that is refused says so, and narrows nothing
    find, field = form.cleaned_data.get("q", ""), form.cleaned_data.get("field", "")
    sort = chosen(request, "sort", [*SORTS, *(f"-{key}" for key in SORTS)], "-price")
    rows = market_rows(find=find, field=field, sort=sort)
    movers = top_movers()
    context = {
        "form": form,
        "find": find,
        "field": taxonomy.FIELDS.get(field),
        "can_propose": bool(normal_form(find)) and not Form.objects.filter(text=normal_form(find)).exists(),
        "sort": sort,
        "columns": [_column(key, name, sort) for key, name in COLUMNS.items()],
        "page": Paginator(rows, WORDS_A_PAGE).get_page(request.GET.get("page")),
        "movers": movers,
        "movers_by_heading": {"Rose most": movers.risers, "Fell most": movers.fallers},
        "usage_span": USAGE_SPAN,
        "held": held_slugs(request.user) if isinstance(request.user, User) else set(),
    }
    return render(request, "market/market.html", context)


def _column(key: str, name: str, sort: str) -> dict[str, str]:
    """A first click sorts words from A and numbers from the largest, and a second turns that round."""
    first, second = (key, f"-{key}") if key == "word" else (f"-{key}", key)
    order = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"name": name, "order": order, "sort": second if sort == first else first}


@require_safe
@cache_for_visitors
def how_it_works(request: HttpRequest) -> HttpResponse:
    return render(request, "market/how_it_works.html", {"example": worked_example()})
