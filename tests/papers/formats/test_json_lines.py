import json
from datetime import UTC, date, datetime

import pytest

from papers.formats import BadRecord, Format
from papers.ids import parse_id
from papers.records import DaySource, Kind, Record, Version
from tests.support.builders import DAY, SUBMITTED, Paper, json_line, json_lines, numbered, snapshot
from tests.support.format_reading import finished, items, reason, record

CLEAN = json_lines(numbered(3))


def test_a_line_is_a_new_paper_on_its_stated_day():
    assert record(json_line()) == Record(
        id=parse_id("2511.00001"),
        title="Gossip on a ring",
        abstract="We show that $n < 3f$ nodes & one clock suffice.",
        authors=("Ada Example", "Bo Sample"),
        categories=("cs.DC",),
        day=DAY,
        day_source=DaySource.STATED,
        kind=Kind.NEW,
    )
    document = finished(CLEAN)
    assert (document.format, document.item_count, document.day) == (Format.LISTING, 3, None)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(b"\xef\xbb\xbf" + CLEAN, id="byte order mark"),
        pytest.param(CLEAN.replace(b'{"id"', b'\xef\xbb\xbf{"id"'), id="joined files with marks"),
        pytest.param(CLEAN.decode().encode("utf-16"), id="UTF-16"),
        pytest.param(CLEAN.replace(b"\n", b"\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace(b"\n", b"\r"), id="CR"),
        pytest.param(b"\n \n" + CLEAN.replace(b"\n", b"\n\t\n"), id="blank lines"),
        pytest.param(b"# Thursday\n```json\n" + CLEAN + b"```", id="remarks"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
        pytest.param(CLEAN.replace(b'"id"', b'"ID"').replace(b'"title"', b'" Title"'), id="keys' case"),
        pytest.param(CLEAN.replace(b'"id"', b'"versions": [1], "stars": {"a": 2}, "id"'), id="extra keys"),
        pytest.param(CLEAN.replace(b"on a ring", b"on\ta ring"), id="raw tab"),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(saved):
    assert items(saved) == items(CLEAN)


@pytest.mark.parametrize(
    "spelling", ["2511.00001v2", "arXiv:2511.00001v2", "https://arxiv.org/abs/2511.00001v2"]
)
def test_an_id_may_have_a_version_and_a_prefix(spelling):
    paper = record(json_line(id=spelling))
    assert (paper.id.text, paper.version) == ("2511.00001", 2)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("2511.14760", "2511.14760"),
        ("2511.1476", "2511.14760"),
        ("2511.1", "2511.10000"),
        ("1412.698", "1412.6980"),
        ("704.001", "0704.0010"),
    ],
)
def test_an_id_written_as_a_number_gets_its_zeros_back(number, text):
    assert record(json_line(id="N").replace(b'"N"', number.encode())).id.text == text


@pytest.mark.parametrize("value", [2511.147601, 2511, 1e300, float("nan"), True, ["2511.00001"], "soon"])
def test_what_is_not_an_id_is_not_rounded_into_one(value):
    assert "not an arXiv id" in reason(json_line(id=value))


@pytest.mark.parametrize(
    "spelling",
    [
        "cs.DC math.NA",
        "cs.DC,math.NA",
        " cs.dc; CS.NA ",
        ["cs.DC math.NA"],
        ["cs.DC", "cs.NA", "math.NA", ""],
    ],
)
def test_categories_may_be_one_string_and_aliases_become_canonical(spelling):
    assert record(json_line(categories=spelling)).categories == ("cs.DC", "math.NA")


def test_unknown_categories_and_bare_archives_are_kept():
    assert record(json_line(categories="cs.ZZ cond-mat")).categories == ("cs.ZZ", "cond-mat")


def test_authors_may_be_one_string_or_objects_with_names():
    assert record(json_line(authors="A. One (Here, There), B. Two")).authors == "A. One (Here, There), B. Two"
    assert record(json_line(authors=[{"name": "A. One"}, " ", None, "B. Two"])).authors == (
        "A. One",
        "B. Two",
    )


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-11-20T23:30:00-05:00", "2025-11-20T00:30:00+09:00", "2025-11-20 08:00:00",
        "2025/11/20", "2025.11.20", "20251120", 20251120, "20/11/2025", "11/20/2025", "20.11.2025",
        "20 Nov 2025", "20-NOV-2025", "November 20th, 2025", "Thursday, 20 November 2025", " 2025-11-20 ",
        "Thu, 20 Nov 2025 23:00:00 -0500", "11/20/2025 9:05 PM", "Thu Nov 20 09:00:00 EST 2025",
        "2025-11-20 09:00:00 UTC", 1763596800, 1763596800000, "2025-11-20T01:00:00.5Z", "11/20/25",
    ],
)  # fmt: skip
def test_a_date_is_taken_as_written_in_any_clear_spelling(spelling):
    assert record(json_line(date=spelling)).day == DAY


def test_an_ambiguous_date_is_reported_with_its_readings():
    assert reason(json_line(date="01/12/2025")).endswith("is ambiguous; write 2025-01-12 or 2025-12-01")
    assert record(json_line(date="12/12/2025")).day == date(2025, 12, 12)


@pytest.mark.parametrize(
    "spelling", ["2025-02-30", "2025-13-01", "2025-11", "today", "9999-12-31", 2025, [1, 2]]
)
def test_an_impossible_date_is_reported(spelling):
    assert "is not a date" in reason(json_line(date=spelling))


@pytest.mark.parametrize("key", ["id", "title", "authors", "abstract", "categories", "date"])
@pytest.mark.parametrize("gap", [..., None])
def test_a_missing_field_is_named(key, gap):
    assert reason(json_line(**{key: gap})) == f"no {key}"


def test_optional_details_are_read():
    paper = record(json_line(comments="9 pages,\n 2 figures", doi=float("nan"), **{"Journal-Ref": 2024}))
    assert (paper.comments, paper.doi, paper.journal_ref) == ("9 pages, 2 figures", None, "2024")


@pytest.mark.parametrize(
    "first",
    [b"My papers", b'{"id": "2511.0', b"{oops}", b"[1, 2]", b'[{"a": 1}]', b"<oops>", b"\xff\xfd", b"{"],
)
def test_a_bad_first_line_does_not_lose_the_file(first):
    bad, *rest = items(first + b"\n" + CLEAN)
    assert bad.place == "line 1"
    assert rest == items(CLEAN)


def test_a_bad_line_is_placed_and_counted_and_the_rest_are_kept():
    data = json_line() + b"\n" + json_line(categories="cs.DC <b>") + json_line(id="2511.00002")
    first, bad, last = items(data)
    assert bad == BadRecord("line 3", "'<b>' is not a category such as cs.DC or quant-ph")
    assert (first.id.text, last.id.text, finished(data).item_count) == ("2511.00001", "2511.00002", 3)


def test_a_whole_but_malformed_last_line_is_a_bad_record_and_no_cut():
    assert items(CLEAN + b"{'id': 1}")[-1].reason.startswith("not JSON")


@pytest.mark.parametrize("control", ["\0", "\x7f"])
def test_a_long_plain_text_is_cleaned_too(control):
    assert record(json_line(abstract=f"word{control} " * 100)).abstract.split(" ") == ["word"] * 100


def test_text_is_folded_and_loses_what_a_database_would_refuse():
    title = "  One\n  li\0ne\x1b \x07 \ud83d é\u2028😀 "
    assert record(json_line(title=title)).title == "One line \ufffd é 😀"


def test_unicode_line_separators_do_not_end_a_line():
    line = json.dumps(json.loads(json_line(title="a\u2028b\x85c")), ensure_ascii=False)
    assert record(line.encode()).title == "a b c"


def test_bytes_that_are_not_utf8_spoil_only_their_record():
    bad, *rest = items(json_line().replace(b"Ada", b"Ad\xe9") + CLEAN)
    assert "save the file as UTF-8" in bad.reason
    assert rest == items(CLEAN)


def test_the_snapshot_estimates_the_day_from_the_first_version():
    revised = datetime(2026, 1, 5, 9, tzinfo=UTC)
    data = snapshot([Paper(title="Gossip\n  on a ring", submitted=(SUBMITTED, revised), journal_ref="J. 1")])
    paper = record(data)
    assert finished(data).format is Format.SNAPSHOT
    assert (paper.day, paper.day_source, paper.version) == (DAY, DaySource.ESTIMATE, 2)
    assert paper.versions == (Version(1, SUBMITTED), Version(2, revised))
    assert (paper.title, paper.authors, paper.journal_ref) == (
        "Gossip on a ring",
        "Ada Example, Bo Sample",
        "J. 1",
    )


@pytest.mark.parametrize(
    "versions", [[], ["v1"], [{"version": "v1"}], [{"version": "x", "created": "2025-11-19"}]]
)
def test_a_snapshot_line_without_usable_versions_is_a_bad_record(versions):
    assert isinstance(items(json_line(date=..., versions=versions))[0], BadRecord)


def test_snapshot_lines_among_ours_stay_estimates():
    data = json_line() + snapshot([Paper("2511.00002")])
    assert [each.day_source for each in items(data)] == [DaySource.STATED, DaySource.ESTIMATE]
    assert finished(data).format is Format.LISTING
