import io
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.builders import json_line, json_lines, numbered
from tests.support.format_reading import reason, record, refusal


@pytest.mark.parametrize("mode", ["w", "w:gz"])
@pytest.mark.parametrize("dialect", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
@pytest.mark.parametrize("name", ["a", "früh/papers.jsonl"])
def test_a_tar_archive_is_refused_by_name(mode, dialect, name):
    archive, content = io.BytesIO(), json_lines(numbered(5))
    member = tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=archive, mode=mode, format=dialect) as tar:
        tar.addfile(member, io.BytesIO(content))
    assert "a tar archive" in str(refusal(archive.getvalue()))


@pytest.mark.parametrize(
    "printed",
    [
        """['A. One', "B. O'Two"]""",
        """["A. One","B. O'Two"]""",
        """['A. One'\n "B. O'Two"]""",
        """('A. One', "B. O'Two")""",
    ],
    ids=["Python", "JSON", "NumPy", "tuple"],
)
def test_a_printed_list_of_authors_is_a_list(printed):
    assert record(json_line(authors=printed)).authors == ("A. One", "B. O'Two")
    assert record(json_line(authors=[printed])).authors == ("A. One", "B. O'Two")


@given(st.lists(st.text("ab'\"\\é,[]{}", min_size=1, max_size=8), max_size=4))
def test_any_printed_names_read_as_the_list_does(names):
    assert record(json_line(authors=str(names))) == record(json_line(authors=names))


def test_so_is_one_of_categories():
    assert record(json_line(categories="['cs.DC', 'cs.OS']")).categories == ("cs.DC", "cs.OS")


@pytest.mark.parametrize(
    "printed", ["[{'name': 'A'}]", "[Author('A')]", "[['One', 'A', '']]", "['A', ..., 'Z']"]
)
def test_a_printed_list_of_other_things_is_named(printed):
    assert "authors printed as a list" in reason(json_line(authors=printed))


@pytest.mark.parametrize("authors", ["[ATLAS Collaboration] A. One", "(The X Team) A. One"])
def test_brackets_that_are_no_list_stay(authors):
    assert record(json_line(authors=authors)).authors == authors
