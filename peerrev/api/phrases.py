"""How many new papers use a phrase, listing by listing."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response

from market.calls.quotes import quote_or_none
from papers.phrases import asking
from papers.phrases.counting import points_of
from papers.phrases.days import charted_days
from papers.scopes import UnknownSubject
from papers.search.errors import InvalidQuery
from papers.taxonomy import Subject
from peerrev.api.endpoint import Endpoint, Serializer, describe


@extend_schema_field(str)
class PhraseField(fields.CharField):
    def __init__(self) -> None:
        super().__init__(help_text="One phrase, of one to four words.")

    def run_validation(self, data: Any = empty) -> Any:
        try:
            return asking.read_one_phrase(super().run_validation(data))
        except InvalidQuery as error:
            raise fields.ValidationError(str(error)) from error


def line_field(*, source: str) -> fields.DecimalField:
    return fields.DecimalField(
        None, 2, source=source, help_text="Uses per 1,000 of the archive’s new papers."
    )


class PhraseQuery(Serializer):
    q = PhraseField()
    vars()["in"] = fields.CharField(  # a keyword cannot be assigned to
        default="", help_text="The code of a field, an archive or a category. Without it, all of arXiv."
    )

    def validate_in(self, text: str) -> Subject | None:
        try:
            return asking.read_subject(text)
        except UnknownSubject as error:
            raise fields.ValidationError(str(error)) from error


class PhrasePoint(Serializer):
    day = fields.DateField()
    papers = fields.IntegerField(help_text="The new papers that use the phrase.")
    of = fields.IntegerField(help_text="All new papers, by primary category.")


class CallOffer(Serializer):
    archive = fields.CharField(help_text="The phrase’s home archive, whatever `in` is.")
    line = line_field(source="per_thousand")


class PhraseCounts(Serializer):
    phrase = fields.CharField()
    points = PhrasePoint(many=True, help_text="One for each listing, oldest first.")
    estimated_days = fields.ListField(
        child=fields.DateField(), help_text="Those of the points that go by times of submission."
    )
    call = CallOffer(allow_null=True, help_text="Null where no call can be made.")


class Phrases(Endpoint):
    limits = {"GET": asking.CHARTS}

    @describe("Count a phrase", PhraseCounts, query=PhraseQuery)
    def get(self, request: Request) -> Response:
        """A paper uses a phrase if the search `abs:"the phrase"` finds it."""
        asked = self.query(PhraseQuery)
        counts = {
            "phrase": asked["q"].text,
            "points": points_of(asked["q"], asked["in"]),
            "estimated_days": charted_days().estimated,
            "call": quote_or_none(asked["q"]),
        }
        return Response(PhraseCounts(counts).data)
