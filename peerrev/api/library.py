"""A reader's saved papers and notes."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from papers.library import queries, saving
from papers.library.models import LONGEST_NOTE, SavedPaper
from papers.listings import Card
from papers.lookup import paper_or_404
from peerrev.api.endpoint import OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.papers import Paper


class Saved(Serializer):
    paper = Paper(source="card")
    note = fields.CharField(source="saved.note")
    saved_at = fields.DateTimeField(source="saved.saved_at")

    def to_representation(self, instance: SavedPaper) -> dict[str, Any]:
        return super().to_representation({"saved": instance, "card": Card.of(instance.paper)})


class Note(Serializer):
    note = fields.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE)


class LibraryQuery(PageQuery):
    q = fields.CharField(default="", help_text="Searches your notes too.")


class Library(OwnEndpoint):
    @describe("List your library", list_of(Saved), query=LibraryQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(LibraryQuery)
        return self.results(Saved, *newest_first(queries.library_of(self.user, query=asked["q"]), asked))


class OneSaved(OwnEndpoint):
    @describe("Save a paper", Saved, body=Note)
    def put(self, request: Request, id: str) -> Response:
        """Without `note`, any note that is there stays."""
        saved = saving.save_paper(user=self.user, paper=paper_or_404(id), **self.body(Note))
        return Response(Saved(saved).data)

    @describe("Remove a paper and its note", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        saving.unsave_paper(user=self.user, paper=paper_or_404(id), with_note=True)
        return Response(status=204)
