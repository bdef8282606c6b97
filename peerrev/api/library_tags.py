"""A library's tags, and their addresses of live BibTeX."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from papers.library import tagging
from papers.library.models import Tag
from peerrev.api.endpoint import OwnEndpoint, PageQuery, Serializer, describe, in_order, list_of


class LibraryTag(Serializer):
    id = fields.IntegerField()
    name = fields.CharField()
    papers = fields.IntegerField()
    has_address = fields.BooleanField(help_text="Of live BibTeX.")

    def to_representation(self, instance: tuple[Tag, int]) -> dict[str, Any]:
        tag, count = instance
        return {"id": tag.pk, "name": tag.name, "papers": count, "has_address": tag.secret is not None}


class LiveAddress(Serializer):
    url = fields.URLField(help_text="Anyone who has it can read the tag's BibTeX, without your notes.")


class Tags(OwnEndpoint):
    @describe("List your tags", list_of(LibraryTag), query=PageQuery)
    def get(self, request: Request) -> Response:
        tags = sorted(tagging.tag_counts(self.user), key=lambda pair: pair[0].name)
        return self.results(LibraryTag, *in_order(tags, self.query(PageQuery)))


class OneTag(OwnEndpoint):
    @describe("Delete a tag", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        """Its papers stay in the library."""
        tagging.delete_tag(tag=get_object_or_404(Tag, user=self.user, pk=id))
        return Response(status=204)


class Address(OwnEndpoint):
    @describe("Get or make an address of live BibTeX", LiveAddress)
    def put(self, request: Request, id: int) -> Response:
        """A read-only token cannot have it, since the address would outlive the token."""
        tag = get_object_or_404(Tag, user=self.user, pk=id)
        tagging.issue_address(tag=tag)
        return Response({"url": request.build_absolute_uri(tag.live_path)})

    @describe("Revoke an address of live BibTeX", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        tagging.revoke_address(tag=get_object_or_404(Tag, user=self.user, pk=id))
        return Response(status=204)
