"""Parts of addresses, shared by the pages and the API."""

from datetime import date

from django.urls import register_converter
from django.urls.converters import StringConverter


class IdConverter(StringConverter):
    """Any spelling of an id. Ids hold dots and slashes but end in a digit, so more path can follow."""

    regex = r".{1,200}?[0-9](?:\.pdf| \[[A-Za-z.-]+\])?"


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}"

    def to_python(self, value: str) -> date:
        return date(*map(int, value.split("-")))

    def to_url(self, value: date) -> str:
        return str(value)


def register() -> None:
    register_converter(IdConverter, "arxiv_id")
    register_converter(DayConverter, "day")
