"""Short ways to read bytes in a test."""

import io

import pytest

from papers.formats import BadRecord, UnreadableFile, read
from papers.records import Record


class Pipe:
    """A stream that cannot seek and gives few bytes at a time."""

    def __init__(self, data, at_most=1 << 20):
        self.source = io.BytesIO(data)
        self.at_most = at_most

    def read(self, size):
        return self.source.read(min(size, self.at_most))


def items(data):
    return list(read(Pipe(data)))


def finished(data):
    document = read(Pipe(data))
    list(document)
    return document


def record(data):
    (only,) = items(data)
    assert isinstance(only, Record), only
    return only


def reason(data):
    (only,) = items(data)
    assert isinstance(only, BadRecord), only
    return only.reason


def until_refused(data):
    """What was yielded before the refusal, and the refusal."""
    before = []
    with pytest.raises(UnreadableFile) as refusal:
        for item in read(Pipe(data)):
            before.append(item)
    return before, refusal.value


def refusal(data):
    return str(until_refused(data)[1])
