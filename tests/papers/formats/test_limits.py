import gzip

import pytest

from papers.formats import UnreadableFile, limits, read
from tests.support.builders import DECLARATION, Paper, json_line, oai_page, rss
from tests.support.format_reading import Pipe, items, reason, record, refusal, until_refused


def unknown_categories(count):
    return [f"cs.Z{'z' * (number % 10)}{chr(65 + number // 10)}x" for number in range(count)]


def nested(depth):
    return json_line(extra="X").replace(b'"X"', b"[" * (depth - 1) + b"]" * (depth - 1))


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        (lambda size: json_line(title="x" * size), limits.TITLE),
        (lambda size: json_line(abstract="x" * size), limits.ABSTRACT),
        (lambda size: json_line(comments="x" * size), limits.NOTE),
        (lambda size: json_line(authors="x" * size), limits.AUTHOR_LIST),
        (lambda size: json_line(authors=["x" * (size - 1), "y"]), limits.AUTHOR_LIST),
        (lambda size: json_line(authors=["A. Name"] * size), limits.AUTHORS),
        (lambda size: json_line(categories=unknown_categories(size)), limits.CATEGORIES),
        (nested, limits.NESTING),
    ],
)
def test_a_record_at_a_limit_is_read_and_one_past_it_is_reported(line, limit):
    assert record(line(limit)).id.text == "2511.00001"
    assert f"{limit:,}" in reason(line(limit + 1))


def test_a_large_collaboration_fits_in_xml():
    paper = Paper(authors=tuple(f"A. B. Member{number}" for number in range(6000)))
    assert len(record(oai_page([paper], prefix="arXiv")).authors) == 6000


def test_nesting_beyond_the_interpreters_stack_is_only_a_bad_record():
    assert "nested deeper" in reason(nested(100_000))


def test_a_number_of_endless_digits_is_only_a_bad_record():
    assert "digits" in reason(json_line(extra="X").replace(b'"X"', b"9" * 100_000))


def test_an_overlong_line_is_skipped_and_the_rest_are_kept():
    bad, good = items(json_line(extra="x" * 2 * limits.RECORD) + json_line())
    assert (bad.place, good.id.text) == ("line 1", "2511.00001")
    assert "longer than the limit" in bad.reason


class Endless:
    def __init__(self, opening, repeated):
        self.pending, self.repeated = [opening], repeated

    def read(self, size):
        return self.pending.pop() if self.pending else self.repeated * (size // len(self.repeated))


@pytest.mark.parametrize(
    ("opening", "repeated", "cause"),
    [
        (b'{"id": "', b"x", "a line has over"),
        (json_line(), b"{}\n", "bad records in a row"),
        (b"<rss><channel><item><title>", b"x", "an item near line 1"),
        (b"<rss><channel><item a='", b"x", "an item near line 1"),
        (b"<rss>", b"<a>", "nested over"),
        (b"    ", b"\n", "white space"),
    ],
)
def test_an_endless_stream_is_refused(opening, repeated, cause):
    with pytest.raises(UnreadableFile, match=cause):
        list(read(Endless(opening, repeated)))


def test_a_gzip_bomb_is_refused_before_it_is_unpacked():
    stream = Pipe(gzip.compress(json_line()) + gzip.compress(b" " * 10_000_000) * 100)
    with pytest.raises(UnreadableFile, match="unpacks to over"):
        list(read(stream))
    assert stream.source.tell() < 100_000


@pytest.mark.parametrize("entity", ['"expanded"', 'SYSTEM "{path}"'])
def test_entities_are_never_expanded_or_fetched(entity, tmp_path):
    (tmp_path / "text").write_text("expanded")
    doctype = f"<!DOCTYPE rss [<!ENTITY e {entity.format(path=(tmp_path / 'text').as_uri())}>]>"
    data = rss([Paper(title="TITLE")]).replace(b"TITLE", b"&e;")
    before, error = until_refused(data.replace(DECLARATION.encode(), doctype.encode()))
    assert before == [] and "DOCTYPE" in str(error)
    assert "undefined entity" in refusal(data)
