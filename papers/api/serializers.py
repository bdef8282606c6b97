from typing import Any

from rest_framework import serializers

from papers.listings import PAGE_SIZE, Card, Cursor, InvalidCursor
from papers.scopes import Scope, UnknownSubject, parse_scope


class PaperSerializer(serializers.Serializer[Card]):
    id = serializers.CharField(source="paper.arxiv_id")
    title = serializers.CharField(source="paper.title", help_text="As typed, TeX included.")
    title_html = serializers.CharField(source="paper.title_html")
    title_text = serializers.CharField(source="paper.title_text")
    authors = serializers.ListField(source="paper.authors", child=serializers.CharField())
    abstract = serializers.CharField(source="paper.abstract", help_text="As typed, TeX included.")
    abstract_html = serializers.CharField(source="paper.abstract_html")
    abstract_text = serializers.CharField(source="paper.abstract_text")
    categories = serializers.ListField(source="paper.categories", child=serializers.CharField())
    day = serializers.DateField(allow_null=True, help_text="The listing day.")
    kind = serializers.SerializerMethodField(help_text="new, cross_list or replacement")
    version = serializers.IntegerField(source="paper.version")
    comments = serializers.CharField(source="paper.comments")
    doi = serializers.CharField(source="paper.doi")
    journal_ref = serializers.CharField(source="paper.journal_ref")
    withdrawn = serializers.BooleanField(source="paper.is_withdrawn")
    arxiv_url = serializers.URLField(source="paper.arxiv_url", allow_null=True)
    pdf_url = serializers.URLField(source="paper.pdf_url", allow_null=True)

    def get_kind(self, card: Card) -> str:
        return card.kind.name.lower()


class PaperQuery(serializers.Serializer[Any]):
    category = serializers.CharField(default="", allow_blank=True, max_length=4000)
    day = serializers.DateField(default=None, allow_null=True)
    q = serializers.CharField(default="", allow_blank=True, max_length=500)
    cursor = serializers.CharField(default="", allow_blank=True)
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=200)

    def validate_category(self, codes: str) -> Scope:
        try:
            return parse_scope(codes)
        except UnknownSubject as error:
            raise serializers.ValidationError(str(error)) from error

    def validate_cursor(self, text: str) -> Cursor | None:
        try:
            return Cursor.parse(text) if text else None
        except InvalidCursor as error:
            raise serializers.ValidationError(str(error)) from error
