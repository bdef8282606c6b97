"""The ranking of callers."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from market.calls import records
from peerrev.api.endpoint import Endpoint, PageQuery, Serializer, describe, in_order, list_of


class Caller(Serializer):
    rank = fields.IntegerField()
    player = fields.CharField(source="user.username")
    sample = fields.BooleanField(source="user.is_sample", help_text="Invented for the sample edition.")
    right = fields.IntegerField(source="record.right")
    wrong = fields.IntegerField(source="record.wrong")
    chance = fields.FloatField(source="record.chance", help_text="That a tossed coin does at least as well.")


class Callers(Endpoint):
    @describe("Get the ranking of callers", list_of(Caller), query=PageQuery)
    def get(self, request: Request) -> Response:
        """Public players with enough decided calls. The smallest `chance` comes first."""
        places, cursor = in_order(records.ranking(), self.query(PageQuery))
        return self.results(Caller, records.callers_at(places), cursor)
