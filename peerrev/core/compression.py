"""Compressing pages."""

import gzip
import io
import re
import secrets

from django.http import HttpRequest
from zlib_ng import gzip_ng

LEVEL = 4  # a third of the time of Django's own gzip, for 2% more bytes
MOST_PADDING = 100
_GzipFile: type[gzip.GzipFile] = gzip_ng.GzipNGFile


def accepts(request: HttpRequest, encoding: str) -> bool:
    """Named, and not with `q=0`."""
    named = rf"\b{encoding}\b(?! *; *q=0(?:\.0*)?(?![.\d]))"
    return bool(re.search(named, request.META.get("HTTP_ACCEPT_ENCODING", "")))


def compress_page(content: bytes) -> bytes:
    """Padded by a file name of random length, as Django does, so that the size gives no secret away."""
    packed, padding = io.BytesIO(), "a" * secrets.randbelow(MOST_PADDING)
    with _GzipFile(padding, "wb", LEVEL, packed, mtime=0) as file:
        file.write(content)
    return packed.getvalue()
