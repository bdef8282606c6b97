"""What holds for every format: pipes, gzip, cuts, wrong files and arbitrary damage."""

import bz2
import gzip
import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.formats import BadRecord, UnreadableFile, read
from papers.formats.errors import CutOff
from papers.formats.source import CHUNK
from papers.records import Record
from tests.support import builders
from tests.support.builders import Paper, json_line, json_lines, numbered, rss
from tests.support.format_reading import Pipe, items, record, refusal, until_refused

BUILDERS = [json_lines, builders.snapshot, rss, builders.atom, builders.oai_page, builders.query_page]
every_format = pytest.mark.parametrize("build", BUILDERS)
many_examples = settings(max_examples=150)


@every_format
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_trickling_pipe_gives_the_same_records_gzipped_or_not(build, pack):
    data = build(numbered(3, title="Über 😀"))
    records = list(read(Pipe(pack(data), at_most=1)))
    assert [each.title for each in records] == ["Über 😀"] * 3
    assert records == items(data)


def test_joined_gzip_files_are_one_file():
    assert len(items(gzip.compress(json_line()) + gzip.compress(json_line()))) == 2


def test_a_document_is_read_once():
    document = read(Pipe(json_line()))
    assert (len(list(document)), list(document), document.item_count) == (1, [], 1)


@pytest.mark.parametrize("offset", range(1, 7))
def test_a_forbidden_reference_is_dropped_across_chunks(offset):
    before, after = rss([Paper(title="a@b")]).split(b"@")
    padding = b" " * (5 * CHUNK - len(before) - offset)
    assert record(before.replace(b"<item>", padding + b"<item>") + b"&#x1B;" + after).title == "ab"


@every_format
def test_a_file_cut_anywhere_is_named_and_yields_only_whole_records(build):
    data = build(numbered(2, abstract="A set {x} é.")).rstrip()
    whole = items(data)
    for length in range(1, len(data)):
        if data.startswith(b"{") and b"}\n" in (data[length - 1 : length + 1], data[length - 2 : length]):
            continue  # JSON Lines cut between lines is a shorter file
        before, error = until_refused(data[:length])
        assert isinstance(error, CutOff), data[:length]
        assert before == whole[: len(before)]
    assert len(before) >= 1


@every_format
def test_cut_gzip_yields_its_whole_records_first(build):
    data = build(numbered(40))
    packed = gzip.compress(data)
    for length in (1, 2, 12, len(packed) // 2, len(packed) - 40, len(packed) - 4):
        before, error = until_refused(packed[:length])
        assert "cut off: its gzip data" in str(error)
        assert before == items(data)[: len(before)]
    assert len(before) == 40


def test_damaged_gzip_is_named():
    assert "gzip data is damaged" in refusal(gzip.compress(json_line())[:-8] + bytes(8))


def test_broken_xml_is_placed_after_the_items_before_it():
    data = rss([Paper(), Paper(title="TITLE")]).replace(b"TITLE", b"Q & A")
    before, error = until_refused(data)
    line = data[: data.index(b"Q & A")].count(b"\n") + 1
    assert len(before) == 1
    assert f"broken at line {line}," in str(error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b"", mtime=0), "empty"),
        (
            b"<!DOCTYPE html>\n<html><title>503 Unavailable</title><p>Later",
            "HTML page titled '503 Unavailable'",
        ),
        (b"<?xml version='1.0'?><html>\n" + json_line(), "error page"),
        (b"Rate exceeded.", "plain text, beginning 'Rate exceeded.'. Accepted"),
        (b"id,title,authors\n1,a,b\n", "CSV"),
        (json.dumps([json.loads(json_line())]).encode(), "JSON array"),
        (b"[\n" + json_line() + b"]\n", "JSON array"),
        (json.dumps(json.loads(json_line()), indent=2).encode(), "JSON spread over many lines"),
        (b'{"error": "busy"}', "JSON that describes no paper"),
        (b"<svg/>", "root element is 'svg'"),
        (b"<rdf:RDF/>", "RSS 1.0"),
        (b"PK\x03\x04...", "unzip -p"),
        (bz2.compress(json_line()), "bzip2"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary data"),
        (rss([]) + rss([]), "a file of its own"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_for_what_it_is(data, cause):
    assert cause in refusal(data)


def test_messages_cannot_steer_a_terminal():
    assert "\x1b" not in refusal(b"\x1b[2Jhello") + items(json_line(date="\x1b[2J"))[0].reason


@pytest.mark.parametrize("build", [json_lines, rss, builders.oai_page])
def test_memory_does_not_grow_with_the_file(build):
    def peak(count):
        stream = Pipe(build(numbered(count, abstract="word " * 2000)))
        tracemalloc.start()
        try:
            assert sum(isinstance(each, Record) for each in read(stream)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(600) < peak(100) + 500_000  # the longer file has 5 MB more


@many_examples
@given(st.sampled_from(BUILDERS), st.text(st.characters(codec="utf-8", exclude_characters="\ufdd0")))
def test_any_text_comes_out_on_one_line_and_alike_in_every_format(build, text):
    paper = Paper(abstract=f"A {text}")
    abstract = record(build([paper])).abstract
    assert abstract == record(json_line(paper)).abstract
    assert abstract == " ".join(abstract.split()) and min(abstract) >= " "


def assert_read_or_refused(data):
    with suppress(UnreadableFile):
        for item in read(Pipe(data)):
            if not isinstance(item, BadRecord):
                assert item.title and item.categories and item.day
                assert b"\0" not in f"{item.title}{item.abstract}{''.join(item.authors)}".encode()


@many_examples
@given(st.sampled_from(BUILDERS), st.sampled_from([bytes, gzip.compress]), st.data())
def test_damage_never_raises_anything_but_a_refusal(build, pack, draws):
    data = pack(build(numbered(2)))
    start = draws.draw(st.integers(0, len(data)))
    end = start + draws.draw(st.integers(0, 30))
    assert_read_or_refused(data[:start] + draws.draw(st.binary(max_size=6)) + data[end:])


@many_examples
@given(
    st.sampled_from(["id", "title", "authors", "abstract", "categories", "date", "doi", "versions"]),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.sampled_from(["name", "version", "created"]), inner)
        ),
        max_leaves=4,
    ),
)
def test_any_value_in_any_field_is_a_record_or_a_bad_record(key, value):
    data = json_line(**{"date": ... if key == "versions" else "2025-11-20", key: value})
    assert len(items(data)) == 1
    assert_read_or_refused(data)
