"""One shape for every API error: `code`, `detail` and, for bad input, `fields`."""

from typing import Any

from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from papers.search import InvalidQuery
from peerrev.core.refusals import Refusal
from peerrev.labs.limits import TooFast


class Error(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs. docs/api.md lists them.")
    detail = serializers.CharField(help_text="For people.")
    fields = serializers.DictField(child=serializers.CharField(), required=False)  # type: ignore[assignment]


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.wait)} if isinstance(error, TooFast) else None
        return Response({"code": error.code, "detail": str(error)}, status=error.status, headers=headers)
    if isinstance(error, InvalidQuery):
        error = exceptions.ValidationError(str(error))
    if isinstance(error, Http404):
        error = exceptions.NotFound(*error.args)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        problems = error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}
        fields = {name: _sentences(messages) for name, messages in problems.items()}
        detail = " ".join(
            text if name == "non_field_errors" else f"{name}: {text}" for name, text in fields.items()
        )
        response.data = {"code": "invalid", "detail": detail, "fields": fields}
    else:
        response.data = {"code": response.data["detail"].code, "detail": str(response.data["detail"])}
    return response


def _sentences(messages: Any) -> str:
    if isinstance(messages, dict):
        messages = list(messages.values())
    return " ".join(map(_sentences, messages)) if isinstance(messages, list) else str(messages)
