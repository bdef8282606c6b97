"""Stored integers as exact decimal strings, and the other kinds of value that the API reads."""

from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty

from market.constants import CREDIT, MAX_PRICE, PRICE_UNIT
from papers.scopes import Scope, UnknownSubject, parse_scope


class _ExactField(serializers.Field[int, Any, str, Any]):
    unit: int
    places: int

    def to_representation(self, value: int) -> str:
        return f"{Decimal(value) / self.unit:.{self.places}f}"

    def to_internal_value(self, data: Any) -> int:
        smallest, largest = Decimal(1) / self.unit, Decimal(MAX_PRICE // PRICE_UNIT)
        messages = {"min_value": "This must be above 0.", "max_value": f"This can be at most {largest:,}."}
        decimal = serializers.DecimalField(
            None, None, min_value=smallest, max_value=largest, error_messages=messages
        )
        return round(Decimal(decimal.run_validation(data)) * self.unit)


@extend_schema_field({"type": "string", "format": "decimal", "example": "4008.021398"})
class CreditsField(_ExactField):
    unit, places = CREDIT, 6


@extend_schema_field({"type": "string", "format": "decimal", "example": "80.321285141"})
class PriceField(_ExactField):
    unit, places = PRICE_UNIT, 9


def rate_field(**options: Any) -> serializers.DecimalField:
    """For percentages and uses per thousand."""
    return serializers.DecimalField(max_digits=None, decimal_places=4, **options)


class AnyCaseChoice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.strip().lower() if isinstance(data, str) else data)


@extend_schema_field(str)
class ScopeField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        help_text = "A category, an archive or a field, or several joined by commas: `cs.DC,cs.OS`."
        super().__init__(max_length=4000, help_text=help_text, **options)

    def run_validation(self, data: Any = empty) -> Any:
        try:
            return Scope() if data is empty else parse_scope(super().run_validation(data))
        except UnknownSubject as error:
            raise serializers.ValidationError(str(error)) from error
