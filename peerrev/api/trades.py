"""Quotes, trades and standing orders."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from market import models, pricing, refusals
from market.constants import MAX_KEY_LENGTH, MAX_SHARES
from market.settlements.settling import latest_settlement
from market.trades import orders, trading
from market.words.vocabulary import find_word
from peerrev.api.endpoint import Endpoint, OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.fields import AnyCaseChoice, CreditsField, PriceField

SIDES = [models.Side.BUY.value, models.Side.SELL.value]
KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    OpenApiParameter.HEADER,
    required=True,
    description="New for each order. Sending the same order with it again gives the first result.",
)


class QuoteQuery(Serializer):
    side = AnyCaseChoice(SIDES, default="buy")
    shares = fields.IntegerField(required=False, min_value=1, max_value=MAX_SHARES)
    spend = CreditsField(required=False, help_text="In place of `shares`: buy as many as this pays for.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("shares" in attrs) == ("spend" in attrs) or ("spend" in attrs and attrs["side"] != "buy"):
            raise fields.ValidationError("Give either `shares` or, for a buy, `spend`.")
        return attrs


class Quote(Serializer):
    shares = fields.IntegerField()
    amount = CreditsField(help_text="Before the fee.")
    fee = CreditsField()
    total = CreditsField(help_text="What would leave or reach your cash.")
    average_price = PriceField()
    price_after = PriceField()


class WordQuote(Endpoint):
    @describe("Get a quote", Quote, query=QuoteQuery)
    def get(self, request: Request, word: str) -> Response:
        """What an order would come to now. A sale depends on your holding, so it needs your token."""
        asked, found = self.query(QuoteQuery), find_word(word)
        if asked["side"] == "sell" and not request.user.is_authenticated:
            self.permission_denied(request)
        shares = asked.get("shares") or (
            found.price and pricing.affordable_shares(found.price, asked["spend"])
        )
        if not shares:
            raise refusals.NotEnoughCash(f"That does not pay for one share of “{found}”.")
        holding = found.holdings.filter(player=request.user.pk).first() if request.user.pk else None
        quote = trading.quote_order(
            word=found, side=asked["side"], shares=shares, holding=holding, latest=latest_settlement()
        )
        return Response(Quote(quote).data)


class NewTrade(Serializer):
    word = fields.CharField(max_length=200)
    side = AnyCaseChoice(SIDES)
    shares = fields.IntegerField(min_value=1, max_value=MAX_SHARES)
    limit_price = PriceField(
        required=False, allow_null=True, help_text="On the average price, before the fee."
    )


class NewOrder(NewTrade):
    limit_price = PriceField(help_text="On the average price, before the fee.")


class Trade(Serializer):
    id = fields.IntegerField()
    word = fields.CharField(source="word.slug")
    side = fields.ChoiceField(models.Side.values)
    shares = fields.IntegerField()
    amount = CreditsField(help_text="Before the fee.")
    fee = CreditsField()
    total = CreditsField(source="quote.total", help_text="What left or reached your cash.")
    average_price = PriceField(source="quote.average_price")
    price_before = PriceField()
    price_after = PriceField()
    after_listing = fields.DateField(source="settlement.day", help_text="The last to have settled by then.")
    created_at = fields.DateTimeField()


class Order(Serializer):
    id = fields.IntegerField()
    word = fields.CharField(source="word.slug")
    side = fields.ChoiceField(SIDES)
    shares = fields.IntegerField()
    limit_price = PriceField()
    state = fields.ChoiceField(models.Order.State.values)
    reason = fields.CharField(help_text="Why it last did not fill, or why it ended.")
    trade = fields.IntegerField(source="trade_id", allow_null=True)
    created_at = fields.DateTimeField()
    ended_at = fields.DateTimeField(allow_null=True)


class TradeQuery(PageQuery):
    word = fields.CharField(required=False, max_length=200)


class OrderQuery(TradeQuery):
    state = AnyCaseChoice(models.Order.State.values, required=False)


class _Ordering(OwnEndpoint):
    limits = {"POST": rate_limits.TRADES}

    def order(self, shape: type[NewTrade]) -> dict[str, Any]:
        key = self.request.headers.get(KEY.name, "").strip()
        if not key:
            raise refusals.InvalidOrder(f"Send an {KEY.name} header, new for each order.")
        order = self.body(shape)
        return order | {"user": self.user, "word": find_word(order["word"]), "key": key}

    def own(self, asked: dict[str, Any]) -> dict[str, Any]:
        return {"player": self.user.pk} | ({"word": find_word(asked["word"])} if "word" in asked else {})


class Trades(_Ordering):
    @describe("List your trades", list_of(Trade), query=TradeQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(TradeQuery)
        trades = models.Trade.objects.filter(**self.own(asked)).select_related("word", "settlement")
        return self.results(Trade, *newest_first(trades, asked))

    @describe("Trade", Trade, status=201, body=NewTrade, headers=[KEY])
    def post(self, request: Request) -> Response:
        """Buy or sell at once, whole or not at all."""
        return Response(Trade(trading.trade(**self.order(NewTrade))).data, status=201)


class Orders(_Ordering):
    @describe("List your standing orders", list_of(Order), query=OrderQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(OrderQuery)
        states = [asked["state"]] if "state" in asked else models.Order.State.values
        found = models.Order.objects.filter(**self.own(asked), state__in=states).select_related("word")
        return self.results(Order, *newest_first(found, asked))

    @describe("Place a standing order", Order, status=201, body=NewOrder, headers=[KEY])
    def post(self, request: Request) -> Response:
        """It is tried at each opening, and can be placed while the market is closed."""
        return Response(Order(orders.place_order(**self.order(NewOrder))).data, status=201)


class OneOrder(OwnEndpoint):
    @describe("Get a standing order", Order)
    def get(self, request: Request, id: int) -> Response:
        order = models.Order.objects.filter(player=self.user.pk, id=id).first()
        if order is None:
            raise refusals.UnknownOrder("You have no such order.")
        return Response(Order(order).data)

    @describe("Cancel a standing order", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        orders.cancel_order(user=self.user, order_id=id)
        return Response(status=204)
