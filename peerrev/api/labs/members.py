"""Who is in a lab."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from peerrev.api.endpoint import PageQuery, Serializer, describe, list_of
from peerrev.api.labs.endpoint import LabEndpoint, by_place
from peerrev.labs import members


class Role(Serializer):
    owner = fields.BooleanField(source="is_owner")


class Member(Role):
    handle = fields.CharField(source="user.username")
    joined_at = fields.DateTimeField()


class Members(LabEndpoint):
    @describe("List the members of a lab", list_of(Member), query=PageQuery)
    def get(self, request: Request, lab_id: int) -> Response:
        """Owners first, then by handle."""
        everyone = members.members_of(self.member(lab_id).lab)
        return self.results(Member, *by_place(everyone, self.query(PageQuery)))


class OneMember(LabEndpoint):
    @describe("Make or unmake an owner", Member, body=Role)
    def patch(self, request: Request, lab_id: int, handle: str) -> Response:
        """For owners. The last one cannot step down."""
        member = self.member(lab_id, as_owner=True)
        return Response(Member(members.set_owner(member=member, handle=handle, **self.body(Role))).data)

    @describe("Leave a lab or remove a member", None, status=204)
    def delete(self, request: Request, lab_id: int, handle: str) -> Response:
        """Only an owner removes someone else. The last owner cannot leave."""
        members.remove_member(member=self.member(lab_id), handle=handle)
        return Response(status=204)
