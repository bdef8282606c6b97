"""Stored integers as the exact decimal strings of the API."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from market import amounts
from market.constants import MAX_PRICE

_DECIMAL = {"type": "string", "format": "decimal"}


@extend_schema_field(_DECIMAL)
class CreditsField(serializers.Field[int, Any, str, Any]):
    def to_representation(self, value: int) -> str:
        return f"{amounts.as_credits(value):.6f}"


@extend_schema_field(_DECIMAL)
class PriceField(serializers.Field[int, Any, str, Any]):
    def to_representation(self, value: int) -> str:
        return f"{amounts.as_price(value):.9f}"

    def to_internal_value(self, data: Any) -> int:
        decimal = serializers.DecimalField(
            max_digits=None,
            decimal_places=None,
            min_value=amounts.as_price(1),
            max_value=amounts.as_price(MAX_PRICE),
        )
        return amounts.to_price(decimal.run_validation(data))
