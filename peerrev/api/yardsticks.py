"""The returns of the whole market and of each field, alone or beside the caller's own."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from market.players.comparisons import compare_in_period
from market.players.rankings import Period
from peerrev.api.endpoint import Endpoint, OwnEndpoint, Serializer, describe
from peerrev.api.fields import AnyCaseChoice


class PeriodQuery(Serializer):
    period = AnyCaseChoice(Period.values, default=Period.WEEK.value)


class Yardstick(Serializer):
    field = fields.CharField(
        source="yardstick.field.code", allow_null=True, help_text="Null for the whole market."
    )
    name = fields.CharField(source="yardstick.name")
    words = fields.IntegerField(source="yardstick.words", help_text="How many it holds.")
    percent = fields.DecimalField(max_digits=None, decimal_places=2, help_text="The return, with royalties.")


class Yardsticks(Serializer):
    since = fields.DateField(source="start.day", allow_null=True, help_text="It starts after this listing.")
    through = fields.DateField(allow_null=True)
    market = Yardstick(allow_null=True, help_text="Null until a listing has settled after the start.")
    by_field = Yardstick(source="fields", many=True)


class OwnYardsticks(Yardsticks):
    percent = fields.DecimalField(
        source="own.percent", max_digits=None, decimal_places=2, allow_null=True, help_text="Your return."
    )


def _answer(shape: type[Yardsticks], period: str, user: User | None) -> Response:
    return Response(shape(compare_in_period(Period(period), user) or {"fields": []}).data)


class PeriodYardsticks(Endpoint):
    @describe("Get the yardsticks", Yardsticks, query=PeriodQuery)
    def get(self, request: Request) -> Response:
        """What holding the whole market, or one field's words, returned over a ranking's period."""
        return _answer(Yardsticks, self.query(PeriodQuery)["period"], None)


class YourYardsticks(OwnEndpoint):
    @describe("Compare yourself with the yardsticks", OwnYardsticks, query=PeriodQuery)
    def get(self, request: Request) -> Response:
        """They start with your worth, and from your first trade or call if that was within the period."""
        return _answer(OwnYardsticks, self.query(PeriodQuery)["period"], self.user)
