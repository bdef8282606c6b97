import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.ids import OLD_ARCHIVES, InvalidId, parse_id


@pytest.mark.parametrize(
    ("spelling", "text", "version"),
    [
        ("2504.12345", "2504.12345", None),
        (" 2504.12345V12\n", "2504.12345", 12),
        ("0704.0001", "0704.0001", None),
        ("0704.00001", "0704.0001", None),
        ("arXiv:2504.12345v2 [cs.DC]", "2504.12345", 2),
        ("oai:arXiv.org:2504.12345v1", "2504.12345", 1),
        ("https://arxiv.org/abs/2504.12345?context=cs", "2504.12345", None),
        ("http://export.arxiv.org/pdf/2504.12345v3.pdf", "2504.12345", 3),
        ("arxiv.org/html/2504.12345v1/#S2", "2504.12345", 1),
        ("https://doi.org/10.48550/arXiv.2504.12345", "2504.12345", None),
        ("cs/9808001", "cs/9808001", None),
        ("solv-int/9901001v2", "solv-int/9901001", 2),
        ("math.CA/0611800", "math/0611800", None),
        ("https://arxiv.org/abs/cond-mat.mes-hall/0611800v1", "cond-mat/0611800", 1),
    ],
)
def test_every_spelling_gives_the_canonical_id(spelling, text, version):
    parsed = parse_id(spelling)
    assert (parsed.text, parsed.version, parsed.key) == (text, version, parse_id(text).key)


@pytest.mark.parametrize(
    "spelling",
    [
        "", "2504", "2513.12345", "2504.123", "2504.123456", "2504.12345v0", "9808001", "nowhere/9808001",
        "https://example.org/abs/2504.12345", "２５０４.１２３４５", "2504.12345 2504.12346",
        "2504.12345?" + "x" * 400,
    ],
)  # fmt: skip
def test_what_is_not_an_id_is_refused(spelling):
    with pytest.raises(InvalidId, match="not an arXiv id"):
        parse_id(spelling)


def test_the_archive_is_part_of_an_old_id():
    assert len({parse_id(f"{archive}/9808001").key for archive in OLD_ARCHIVES}) == len(OLD_ARCHIVES)


def test_keys_rise_across_the_century_and_both_changes_of_style():
    ids = [
        "hep-th/9108001",
        "hep-th/9912999",
        "cs/0001001",
        "math/0703999",
        "0704.0001",
        "1412.9999",
        "1501.00001",
    ]
    keys = [parse_id(each).key for each in ids]
    assert keys == sorted(set(keys))
    assert [parse_id(each).is_new_style for each in ids] == [False] * 4 + [True] * 3


def test_stored_keys_never_change():
    assert parse_id("2504.12345").key == 202504_112345
    assert parse_id("supr-con/9609001").key == 199609_033001


new_ids = st.builds(
    "{:02d}{:02d}.{:05d}".format, st.integers(15, 40), st.integers(1, 12), st.integers(1, 99_999)
)


@given(new_ids, new_ids)
def test_keys_order_new_ids_as_their_text_does(first, second):
    assert parse_id(first).text == first
    assert (parse_id(first).key < parse_id(second).key) == (first < second)
