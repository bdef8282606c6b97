"""Sending what is kept compressed."""

import gzip
import re

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers


def accepts(request: HttpRequest, encoding: str) -> bool:
    """Named, and not with `q=0`."""
    named = rf"\b{encoding}\b(?!\s*;\s*q=0(?:\.0*)?(?![.\d]))"
    return bool(re.search(named, request.META.get("HTTP_ACCEPT_ENCODING", ""), re.IGNORECASE))


def gzipped_response(request: HttpRequest, packed: bytes, headers: dict[str, str]) -> HttpResponse:
    """Unpacked for a client that takes no gzip."""
    if accepts(request, "gzip"):
        response = HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(packed), headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response
