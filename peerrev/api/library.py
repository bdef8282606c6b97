"""A reader's saved papers, her own entries, and their notes and tags."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from papers.library import queries, saving, tagging
from papers.library.citing import key_of, library_bibtex
from papers.library.models import LONGEST_NOTE, LibraryItem, OwnEntry, SavedPaper
from papers.library.notes import lock_item, write_note
from papers.listings import Card
from papers.lookup import paper_or_404
from peerrev.api.endpoint import OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.papers import Citation, Paper


class Saved(Serializer):
    paper = Paper(source="card")
    note = fields.CharField(source="saved.note")
    saved_at = fields.DateTimeField(source="saved.saved_at")

    def to_representation(self, instance: SavedPaper) -> dict[str, Any]:
        return super().to_representation({"saved": instance, "card": Card.of(instance.paper)})


class Entry(Serializer):
    id = fields.IntegerField()
    title = fields.CharField(help_text="Empty while only an id is known.")
    authors = fields.ListField(child=fields.CharField())
    abstract = fields.CharField()
    year = fields.IntegerField(allow_null=True)
    venue = fields.CharField()
    url = fields.CharField(source="link")
    arxiv_id = fields.CharField()
    doi = fields.CharField()
    citation_key = fields.SerializerMethodField()
    note = fields.CharField()
    tags = fields.ListField(source="tag_names", child=fields.CharField())
    saved_at = fields.DateTimeField()

    def get_citation_key(self, entry: OwnEntry) -> str:
        return key_of(entry)


class Note(Serializer):
    note = fields.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE)


class TagNames(Serializer):
    tags = fields.ListField(child=fields.CharField())


class NoteAndTags(Note):
    tags = fields.ListField(child=fields.CharField(), required=False)


class Selecting(Serializer):
    q = fields.CharField(default="", help_text="Searches your notes too.")
    tag = fields.CharField(default="")


class LibraryQuery(PageQuery, Selecting):
    pass


class Library(OwnEndpoint):
    @describe("List your library", list_of(Saved), query=LibraryQuery)
    def get(self, request: Request) -> Response:
        """The papers that the site holds. The others are in `library/entries/`."""
        asked = self.query(LibraryQuery)
        saved = queries.library_of(self.user, query=asked["q"], tag=asked["tag"])
        return self.results(Saved, *newest_first(saved, asked))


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


class SavedTags(OwnEndpoint):
    @describe("Get the tags of a saved paper", TagNames)
    def get(self, request: Request, id: str) -> Response:
        saved = get_object_or_404(SavedPaper, user=self.user, paper=paper_or_404(id))
        return Response({"tags": saved.tag_names})

    @describe("Set the tags of a paper", TagNames, body=TagNames)
    def put(self, request: Request, id: str) -> Response:
        """Saves the paper, if it is not saved yet."""
        paper, tags = paper_or_404(id), self.body(TagNames)["tags"]
        with transaction.atomic():
            saved = saving.save_paper(user=self.user, paper=paper)
            _set_tags(saved, tags)
        return Response({"tags": saved.tag_names})


class Entries(OwnEndpoint):
    @describe("List your own entries", list_of(Entry), query=LibraryQuery)
    def get(self, request: Request) -> Response:
        """Papers that you imported, and that the site does not hold."""
        asked = self.query(LibraryQuery)
        entries = queries.own_entries_of(self.user, query=asked["q"], tag=asked["tag"])
        return self.results(Entry, *newest_first(entries.prefetch_related("tags"), asked))


class OneEntry(OwnEndpoint):
    @describe("Get an own entry", Entry)
    def get(self, request: Request, id: int) -> Response:
        return Response(Entry(self._entry(id)).data)

    @describe("Change the note or tags of an own entry", Entry, body=NoteAndTags)
    def patch(self, request: Request, id: int) -> Response:
        entry, sent = self._entry(id), self.body(NoteAndTags)
        with transaction.atomic():
            if "note" in sent:
                write_note(item=entry, note=sent["note"])
            if "tags" in sent:
                _set_tags(entry, sent["tags"])
        return Response(Entry(entry).data)

    @describe("Remove an own entry and its note", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        saving.remove_item(item=self._entry(id), with_note=True)
        return Response(status=204)

    def _entry(self, id: int) -> OwnEntry:
        return get_object_or_404(OwnEntry, user=self.user, pk=id)


class Bibtex(OwnEndpoint):
    limits = {"GET": rate_limits.DOWNLOADS}

    @describe("Export your library", Citation, query=Selecting)
    def get(self, request: Request) -> Response:
        """With your own entries, notes and tags."""
        asked = self.query(Selecting)
        found = queries.Selection.of(self.user, query=asked["q"], tag=asked["tag"])
        return Response({"bibtex": library_bibtex(found, with_notes=True)})


def _set_tags(item: LibraryItem, typed: list[str]) -> None:
    names = tagging.read_tags(typed)
    lock_item(item)
    present = set(item.tag_names)
    tagging.change_tags(item=item, add=names - present, remove=present - names)
