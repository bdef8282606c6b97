"""Django takes a request that states no length, as a chunked one does, to have no body."""

import json
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LARGEST_BODY = 50_000_000  # in bytes, above every view's own limit


def with_lengths(application: WSGIApplication) -> WSGIApplication:
    def measuring(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("CONTENT_LENGTH") or not _may_stream(environ):
            return application(environ, start_response)
        body = BytesIO()
        while part := environ["wsgi.input"].read(2**16):
            body.write(part)
            if body.tell() > LARGEST_BODY:
                start_response("413 Content Too Large", [("Content-Type", "application/json")])
                detail = f"A request can have {LARGEST_BODY:,} bytes at most."
                return [json.dumps({"code": "too_large", "detail": detail}).encode()]
        length = body.tell()
        body.seek(0)
        return application(environ | {"wsgi.input": body, "CONTENT_LENGTH": str(length)}, start_response)

    return measuring


def _may_stream(environ: WSGIEnvironment) -> bool:
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return False
    return "HTTP_TRANSFER_ENCODING" in environ or environ["SERVER_PROTOCOL"].startswith("HTTP/2")
