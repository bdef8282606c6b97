"""Making, joining and setting up a lab."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import ApiToken
from peerrev.api.endpoint import PageQuery, Serializer, Shape, describe, list_of, newest_first
from peerrev.api.labs.endpoint import LabEndpoint
from peerrev.labs import access, founding, invitations, meetings
from peerrev.labs.models import LONGEST_NAME, Membership

_WEEKDAY = "Of the weekly meeting: 0 is Monday, and null is no meeting."


class LabWithoutInvitation(Serializer):
    id = fields.IntegerField(source="lab.pk")
    name = fields.CharField(source="lab.name")
    owner = fields.BooleanField(source="is_owner", help_text="Whether you are one of its owners.")
    weekday = fields.IntegerField(source="lab.weekday", allow_null=True, help_text=_WEEKDAY)
    time = fields.CharField(source="lab.time", allow_null=True, help_text="By the lab's own clock.")
    time_zone = fields.CharField(source="lab.time_zone")
    next_meeting = fields.SerializerMethodField()

    def get_next_meeting(self, member: Membership) -> datetime | None:
        return meetings.next_meeting(member.lab, timezone.now())


class Lab(LabWithoutInvitation):
    invitation = fields.CharField(
        source="lab.invitation",
        required=False,
        allow_null=True,
        help_text="Only for owners, and not for a read-only token, which it would outlive. Null if revoked.",
    )

    def to_representation(self, instance: Membership) -> dict[str, Any]:
        return (
            super().to_representation(instance) if instance.is_owner else LabWithoutInvitation(instance).data
        )


class NewLab(Serializer):
    name = fields.CharField(help_text=f"Of up to {LONGEST_NAME} characters.")
    time_zone = fields.CharField(default="UTC", help_text="Such as `Europe/London`.")


class LabChanges(Serializer):
    name = fields.CharField(required=False)
    weekday = fields.IntegerField(required=False, allow_null=True, help_text=_WEEKDAY)
    time = fields.TimeField(required=False, allow_null=True)
    time_zone = fields.CharField(required=False)


class Invited(Serializer):
    invitation = fields.CharField(help_text="The code, or the whole link.")


class Labs(LabEndpoint):
    @describe("List your labs", list_of(Lab), query=PageQuery)
    def get(self, request: Request) -> Response:
        hers, cursor = newest_first(self.user.lab_memberships.select_related("lab"), self.query(PageQuery))
        return self.results(_shape_for(request), hers, cursor)

    @describe("Make a lab", Lab, status=201, body=NewLab)
    def post(self, request: Request) -> Response:
        return Response(Lab(founding.create_lab(user=self.user, **self.body(NewLab))).data, status=201)


class Join(LabEndpoint):
    @describe("Join a lab", Lab, body=Invited)
    def post(self, request: Request) -> Response:
        """Safe to repeat."""
        return Response(Lab(invitations.join(user=self.user, **self.body(Invited))).data)


class OneLab(LabEndpoint):
    @describe("Get a lab", Lab)
    def get(self, request: Request, lab_id: int) -> Response:
        return Response(_shape_for(request)(self.member(lab_id)).data)

    @describe("Change the name or meeting of a lab", Lab, body=LabChanges)
    def patch(self, request: Request, lab_id: int) -> Response:
        """For owners. What you leave out stays as it is."""
        member, sent = self.member(lab_id, as_owner=True), self.body(LabChanges)
        with transaction.atomic():
            member = access.locked(member)  # or another owner's change to the rest could be undone
            now = {
                name: getattr(member.lab, name) for name in ("name", "weekday", "time", "time_zone")
            } | sent
            founding.rename_lab(member=member, name=now.pop("name"))
            member.lab = founding.set_meeting(member=member, **now)
        return Response(Lab(member).data)

    @describe("Delete a lab", None, status=204)
    def delete(self, request: Request, lab_id: int) -> Response:
        """For owners. Its agenda, archive and comments go too, for everyone and for good."""
        founding.delete_lab(member=self.member(lab_id))
        return Response(status=204)


class Invitation(LabEndpoint):
    @describe("Make a new invitation", Lab)
    def post(self, request: Request, lab_id: int) -> Response:
        """For owners. The old one stops working."""
        member = self.member(lab_id)
        member.lab = invitations.renew_invitation(member=member)
        return Response(Lab(member).data)

    @describe("Revoke the invitation", None, status=204)
    def delete(self, request: Request, lab_id: int) -> Response:
        """For owners."""
        invitations.revoke_invitation(member=self.member(lab_id))
        return Response(status=204)


def _shape_for(request: Request) -> Shape:
    return Lab if isinstance(request.auth, ApiToken) and request.auth.can_trade else LabWithoutInvitation
