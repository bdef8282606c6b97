"""Bringing a file into a library."""

from collections.abc import Mapping
from typing import IO, Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers as fields
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from papers.library import importing
from papers.library.importing.running import IMPORTS
from papers.library.models import Import, ImportRow
from papers.library.references import LARGEST_FILE
from peerrev.api.endpoint import OwnEndpoint, Serializer, describe

LARGEST_BODY = LARGEST_FILE * 3 // 2  # which leaves room for JSON's escapes


class LargeJSONParser(BaseParser):
    """With a limit of its own. A JSONParser would be held to Django's for forms, which is 2.5 MB."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        stated = int((parser_context or {})["request"].META.get("CONTENT_LENGTH") or 0)
        if stated > LARGEST_BODY:
            raise ParseError(f"An import can have {LARGEST_FILE // 10**6} MB at most. Split it into parts.")
        try:
            return JSONParser().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError as error:
            raise ParseError("This JSON is nested too deeply.") from error


class FileText(fields.CharField):
    """Whatever characters it holds: one that is unfit costs only itself."""

    def run_validators(self, value: object) -> None:
        pass


class ImportRequest(Serializer):
    text = FileText(
        trim_whitespace=False, help_text="BibTeX, RIS, CSL JSON, CSV, or any text with ids in it."
    )
    keep_tags = fields.BooleanField(default=True, help_text="Whether the file's keywords become tags.")


class Skipped(Serializer):
    line = fields.IntegerField()
    entry = fields.CharField(source="label")
    reason = fields.CharField()


class Imported(Serializer):
    id = fields.IntegerField(help_text="For undoing it.")
    format = fields.CharField()
    added = fields.IntegerField()
    updated = fields.IntegerField(help_text="Papers that you had, which gained details, a note or tags.")
    skipped = Skipped(many=True)
    remarks = Skipped(many=True, help_text="Entries that were taken, but not whole.")


class Imports(OwnEndpoint):
    parser_classes = [LargeJSONParser]
    limits = {"POST": IMPORTS}

    @describe("Import papers", Imported, body=ImportRequest)
    def post(self, request: Request) -> Response:
        """Answers when all is added. Importing the same text again adds nothing."""
        source = importing.import_text(user=self.user, **self.body(ImportRequest))
        summary, rows = importing.summarise(source), source.rows.exclude(reason="").order_by("line", "id")
        result = {
            "id": source.pk,
            "format": source.format,
            "added": summary.new,
            "updated": summary.updated,
            "skipped": rows.filter(outcome=ImportRow.Outcome.SKIPPED),
            "remarks": rows.exclude(outcome=ImportRow.Outcome.SKIPPED),
        }
        return Response(Imported(result).data)


class OneImport(OwnEndpoint):
    @describe("Undo an import", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        """Papers that you have since written on or tagged stay."""
        importing.undo_import(source=get_object_or_404(Import, user=self.user, pk=id))
        return Response(status=204)
