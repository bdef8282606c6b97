"""Making, following and withdrawing calls."""

from decimal import Decimal
from typing import Any

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from market import models
from market.call_terms import LEAST_STAKE, MOST_STAKE
from market.calls import calling, refusals
from market.calls.progress import progress_of
from peerrev.api.endpoint import OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.fields import AnyCaseChoice, CreditsField, rate_field
from peerrev.api.phrases import PhraseField, PhrasePoint, line_field
from peerrev.api.trades import KEY


class NewCall(Serializer):
    phrase = PhraseField()
    side = AnyCaseChoice(models.Call.Side.values)
    stake = fields.IntegerField(min_value=LEAST_STAKE, max_value=MOST_STAKE, help_text="In whole credits.")
    line = fields.DecimalField(
        None,
        None,
        min_value=Decimal(0),
        max_value=Decimal(1000),
        required=False,
        allow_null=True,
        help_text="The line that you saw. If it has changed, the call is refused.",
    )

    def validate_line(self, line: Decimal | None) -> int | None:
        if line is not None and line != round(line, 2):
            raise fields.ValidationError("A line has two decimals.")
        return None if line is None else int(100 * line)


class CallProgress(Serializer):
    listings = fields.IntegerField(help_text="That have counted.")
    listings_left = fields.IntegerField()
    papers = fields.IntegerField(help_text="The new papers that used the phrase in them.")
    of = fields.IntegerField(help_text="All the archive’s new papers in them.")
    per_thousand = rate_field(allow_null=True, help_text="To compare with the line.")
    points = PhrasePoint(many=True, help_text="One for each listing, oldest first.")


class Call(Serializer):
    id = fields.IntegerField(source="call.id")
    phrase = fields.CharField(source="call.text")
    archive = fields.CharField(source="call.phrase.archive")
    side = fields.ChoiceField(models.Call.Side.values, source="call.side")
    stake = CreditsField(source="call.stake")
    line = line_field(source="call.per_thousand")
    state = fields.ChoiceField(models.Call.State.values, source="call.state")
    payout = CreditsField(source="call.payout", help_text="What it has paid, the stake included.")
    reason = fields.CharField(source="call.reason", help_text="Why it is void. Otherwise empty.")
    after_listing = fields.DateField(
        source="call.made_after.day", help_text="The last to have settled when it was made."
    )
    created_at = fields.DateTimeField(source="call.created_at")
    progress = CallProgress(source="*")


class CallQuery(PageQuery):
    state = AnyCaseChoice(models.Call.State.values, required=False)


def _shown(call: models.Call) -> Any:
    return Call(progress_of([call])[0]).data


class Calls(OwnEndpoint):
    limits = {"POST": calling.CALLS}

    @describe("List your calls", list_of(Call), query=CallQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(CallQuery)
        states = [asked["state"]] if "state" in asked else models.Call.State.values
        own = models.Call.objects.filter(player=self.user.pk, state__in=states)
        calls, cursor = newest_first(own.select_related("phrase", "made_after"), asked)
        return self.results(Call, progress_of(calls), cursor)

    @describe("Make a call", Call, status=201, body=NewCall, headers=[KEY])
    def post(self, request: Request) -> Response:
        """Over or under the house’s line, which `phrases/` gives. The next ten listings decide it."""
        key = request.headers.get(KEY.name, "").strip()
        if not key:
            raise refusals.InvalidCall(f"Send an {KEY.name} header, new for each call.")
        terms = self.body(NewCall)
        call = calling.make_call(user=self.user, key=key, credits=terms.pop("stake"), **terms)
        return Response(_shown(call), status=201)


class OneCall(OwnEndpoint):
    @describe("Get a call", Call)
    def get(self, request: Request, id: int) -> Response:
        return Response(_shown(calling.find_call(user=self.user, call_id=id)))

    @describe("Withdraw a call", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        """For the whole stake, while the market is open and no listing has counted toward it."""
        calling.withdraw_call(user=self.user, call_id=id)
        return Response(status=204)
