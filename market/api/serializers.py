from typing import Any

from rest_framework import serializers

from market.api.fields import CreditsField, PriceField
from market.constants import MAX_SHARES
from market.models import Side, Trade, Word
from market.portfolios import Portfolio, Position


class WordSerializer(serializers.Serializer[Word]):
    word = serializers.CharField(source="slug")
    name = serializers.CharField()
    forms = serializers.SlugRelatedField[Any](slug_field="text", many=True, read_only=True)
    state = serializers.ChoiceField(Word.State.choices)
    price = PriceField()


class OrderSerializer(serializers.Serializer[Any]):
    word = serializers.CharField(max_length=200)
    side = serializers.ChoiceField([Side.BUY.value, Side.SELL.value])
    shares = serializers.IntegerField(min_value=1, max_value=MAX_SHARES)
    limit_price = PriceField(required=False, allow_null=True)


class TradeSerializer(serializers.Serializer[Trade]):
    id = serializers.IntegerField()
    word = serializers.CharField(source="word.slug")
    side = serializers.ChoiceField(Side.choices)
    shares = serializers.IntegerField()
    amount = CreditsField(help_text="Before the fee.")
    fee = CreditsField()
    total = CreditsField(source="quote.total", help_text="What left or reached your cash.")
    average_price = PriceField(source="quote.average_price")
    price_before = PriceField()
    price_after = PriceField()
    created_at = serializers.DateTimeField()


class PositionSerializer(serializers.Serializer[Position]):
    word = serializers.CharField(source="word.slug")
    shares = serializers.IntegerField()
    price = PriceField(source="word.price")
    cost = CreditsField(help_text="Of the shares still held, before fees.")
    value = CreditsField(help_text="What selling them all would bring after the fee.")


class PortfolioSerializer(serializers.Serializer[Portfolio]):
    cash = CreditsField()
    worth = CreditsField()
    latest_royalty = CreditsField(help_text="What the latest listing paid.")
    holdings = PositionSerializer(source="positions", many=True)
