"""A player's worth over time, beside the yardsticks: what _worth_chart.html needs."""

from typing import Any

from django.http import HttpRequest

from accounts.models import User
from market.charts import chart_of
from market.players.comparisons import compare_since
from market.players.worths import worth_history
from market.views.choices import chosen, chosen_range
from papers import taxonomy


def worth_chart(request: HttpRequest, player: User, *, now: int, usual_field: str = "") -> dict[str, Any]:
    """The whole market is always drawn, and one field at a time, since nine lines could not be told apart."""
    listings, ranges = chosen_range(request)
    field = chosen(request, "field", taxonomy.FIELDS, "") if request.GET.get("field") else usual_field
    readings = worth_history(player, now=now, listings=listings)
    comparison = compare_since(readings[0].day, player) if readings and readings[0].day else None
    drawn = []
    if comparison:
        everyone = (result.yardstick for result in [comparison.market, *comparison.fields])
        drawn = [each for each in everyone if each and (each.field is None or each.field.code == field)]
        readings = comparison.beside(readings, drawn)
    return {"chart": chart_of(readings), "comparison": comparison, "drawn": drawn} | ranges
