"""From a stream of bytes, gzipped or not, to chunks of text. Nothing seeks, so a pipe will do."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from papers.formats import limits
from papers.formats.errors import CutOff, PastLimit, UnknownFormat, UnreadableFile

CHUNK = 64 * 1024

# A noncharacter stands in for bytes that are not text, so that they spoil one record and not the file.
UNDECODABLE = "\ufdd0"
codecs.register_error("mark_undecodable", lambda error: (UNDECODABLE, error.end))

_GZIP = b"\x1f\x8b"
_TAR_MARK = slice(257, 265)
_OTHER_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet (for an archive: unzip -p FILE | peerrev import_papers -)",
    b"BZh": "a bzip2 file (unpack it first)",
    b"\xfd7zX": "an xz file (unpack it first)",
    b"\x28\xb5\x2f\xfd": "a Zstandard file (unpack it first)",
    _GZIP: "a file that was gzipped twice (unpack it once)",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
}


def text_chunks(stream: BinaryIO) -> Iterator[str]:
    """The file's text, with every kind of line ending as a newline."""
    start, chunks = _first_bytes(iter(lambda: stream.read(CHUNK), b""))
    if start == _GZIP[:1]:
        raise CutOff("its gzip data stops midway")
    if start.startswith(_GZIP):
        start, chunks = _first_bytes(_gunzipped(chunks))
    for signature, looks_like in _OTHER_SIGNATURES.items():
        if start.startswith(signature):
            raise UnknownFormat(looks_like)
    chunks = _unless_tar(chunks)
    characters = codecs.getincrementaldecoder(json.detect_encoding(start))("mark_undecodable")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for chunk in chunks:
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _unless_tar(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The files in one are plain text between its headers, and would be half read."""
    header = b""
    for chunk in chunks:
        if len(header) < _TAR_MARK.stop:
            header += chunk
            if header[_TAR_MARK] in (b"ustar\x0000", b"ustar  \x00"):
                raise UnknownFormat("a tar archive (unpack it first, and name the files in it)")
        yield chunk


def _first_bytes(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    start = b""
    while len(start) < 4 and (chunk := next(chunks, b"")):
        start += chunk
    return start[:4], chain([start], chunks)


class _Packed(io.RawIOBase):
    """Chunks as the file that gzip wants, counted."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.current = io.BytesIO()
        self.size = 0

    def read(self, size: int = -1) -> bytes:
        data = self.current.read(size)
        while len(data) < size and (chunk := next(self.chunks, b"")):
            self.current = io.BytesIO(chunk)
            data += self.current.read(size - len(data))
        self.size += len(data)
        return data


def _gunzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    packed, size = _Packed(chunks), 0
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as unpacked:
            while chunk := unpacked.read1(CHUNK):  # read() would drop what it had gathered before a fault
                size += len(chunk)
                if size > limits.GZIP_ALLOWANCE and size > limits.GZIP_RATIO * packed.size:
                    raise PastLimit(f"its gzip data unpacks to over {limits.GZIP_RATIO} times its size")
                yield chunk
    except EOFError:
        raise CutOff("its gzip data stops midway") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableFile(f"The file's gzip data is damaged: {error}.") from None
