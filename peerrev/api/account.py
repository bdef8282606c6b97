"""The token's owner: their account and their choices."""

from typing import Any

from django.db import transaction
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from accounts.restrictions import why_barred_from_trading
from market.players import privacy
from papers.reading import watches
from peerrev.api.endpoint import OwnEndpoint, Serializer, describe
from peerrev.api.fields import AnyCaseChoice
from peerrev.digest import subscriptions


class Choices(Serializer):
    public = fields.BooleanField(required=False, help_text="Ranked, with a profile, and named beside trades.")
    digest = AnyCaseChoice(subscriptions.Frequency.values, required=False)
    cross_lists = fields.BooleanField(required=False)
    replacements = fields.BooleanField(required=False)
    mutes = fields.ListField(child=fields.CharField(), required=False, max_length=watches.MOST_MUTES)


class Account(Choices):
    handle = fields.CharField()
    cannot_trade_because = fields.CharField(allow_null=True)


class Me(OwnEndpoint):
    @describe("Get your account", Account)
    def get(self, request: Request) -> Response:
        account = self._choices() | {
            "handle": self.user.username,
            "cannot_trade_because": why_barred_from_trading(self.user),
        }
        return Response(Account(account).data)

    @describe("Change your choices", Account, body=Choices)
    def patch(self, request: Request) -> Response:
        before = self._choices()
        chosen = before | self.body(Choices)
        goes_public = chosen["public"] and not before["public"]
        if goes_public and (wait := rate_limits.seconds_to_wait(rate_limits.GOING_PUBLIC, request)):
            self.throttled(request, wait)
        with transaction.atomic():
            public, digest = chosen.pop("public"), chosen.pop("digest")
            watches.set_filters(user=self.user, **chosen)
            if digest != before["digest"]:
                subscriptions.set_frequency(user=self.user, frequency=digest)
            privacy.set_public(user=self.user, public=public)
        return self.get(request)

    def _choices(self) -> dict[str, Any]:
        filters = watches.filters_of(self.user)
        return {
            "public": privacy.is_public(self.user),
            "digest": subscriptions.frequency_of(self.user),
            "cross_lists": filters.cross_lists,
            "replacements": filters.replacements,
            "mutes": filters.mutes,
        }
