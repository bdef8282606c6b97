"""What a member shares with her lab, and what the lab shares outside the site."""

from django.db import transaction
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from peerrev.api.endpoint import Serializer, describe
from peerrev.api.labs.endpoint import LabEndpoint
from peerrev.labs.access import locked
from peerrev.labs.cards.league import is_in_league, set_in_league
from peerrev.labs.sharing import addresses
from peerrev.labs.sharing.subscriptions import set_mail


class LabChoices(Serializer):
    league = fields.BooleanField(required=False, help_text="The lab sees your returns and your call record.")
    mail = fields.BooleanField(required=False, help_text="You are mailed the agenda.")


class LabAddress(Serializer):
    url = fields.URLField(help_text="It needs no account, and works for as long as you are in the lab.")


class Choices(LabEndpoint):
    @describe("Get your choices in a lab", LabChoices)
    def get(self, request: Request, lab_id: int) -> Response:
        member = self.member(lab_id)
        return Response({"league": is_in_league(member), "mail": member.wants_mail})

    @describe("Change your choices in a lab", LabChoices, body=LabChoices)
    def patch(self, request: Request, lab_id: int) -> Response:
        member, sent = self.member(lab_id), self.body(LabChoices)
        with transaction.atomic():
            if "league" in sent:
                set_in_league(member=member, is_in=sent["league"])
            if "mail" in sent:
                set_mail(member=member, is_wanted=sent["mail"])
        return self.get(request, lab_id)


class Address(LabEndpoint):
    @describe("Get or make a read-only address", LabAddress)
    def put(self, request: Request, lab_id: int, kind: str) -> Response:
        """`kind` is `agenda`, `calendar` or `bibtex`. Once an owner has made one, each member has her own.

        A read-only token cannot have it, since the address would outlive the token.
        """
        member, kind = self.member(lab_id), kind.lower()
        with transaction.atomic():
            if kind not in addresses.addresses_of(locked(member)):
                addresses.share(member=member, kind=kind)
            return Response({"url": addresses.addresses_of(member)[kind]})

    @describe("Revoke a read-only address", None, status=204)
    def delete(self, request: Request, lab_id: int, kind: str) -> Response:
        """For owners. Every member's address of this kind stops working."""
        addresses.revoke(member=self.member(lab_id), kind=kind.lower())
        return Response(status=204)
