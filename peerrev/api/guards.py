"""Limits on the size and the rate of requests."""

import io
from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts import rate_limits

if TYPE_CHECKING:  # its module loads this one
    from rest_framework.views import APIView

LARGEST_BODY = 200_000  # in bytes; the longest note fits even with every character escaped


class SmallJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            raise ParseError(f"A request can have {LARGEST_BODY:,} bytes at most.")
        try:
            return super().parse(io.BytesIO(body), media_type, {"encoding": "utf-8-sig"})
        except RecursionError as error:
            raise ParseError("This JSON is nested too deeply.") from error


class Throttle(BaseThrottle):
    """Shares its counts with the pages, so that the API is no way round a limit."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        own = getattr(view, "limits", {}).get(request.method)
        limits = [rate_limits.API, own] if own else [rate_limits.API]
        self.seconds = max(rate_limits.seconds_to_wait(limit, request) for limit in limits)
        return not self.seconds

    def wait(self) -> float:
        return self.seconds
