"""Reading files as programs write them, and as people then save or spoil them."""

import json
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.library.references import (
    LARGEST_FILE,
    MOST_ENTRIES,
    BadEntry,
    Unreadable,
    bibtex,
    decode,
    read_references,
)
from papers.library.references.tex import as_text
from tests.support.libraries import FILES, bib, exported

TORI = "2503.00010"
IDS = {
    "zotero.bib": [TORI, "1906.00020", ""],
    "better_bibtex.bib": [TORI, ""],
    "jabref.bib": [TORI],
    "mendeley.bib": [TORI, ""],
    "google_scholar.bib": [TORI, ""],
    "dblp.bib": [TORI],
    "ads.bib": [TORI, "1207.0580"],
    "inspire.bib": ["hep-th/9901001"],
    "zotero.ris": [TORI, ""],
    "zotero.json": [TORI, ""],
    "spreadsheet.csv": [TORI, "", "1906.00020"],
}


def entries(text):
    return [entry for _, entry in read_references(text).entries]


def outline(text):
    return [
        (line, entry.reason if isinstance(entry, BadEntry) else entry.arxiv_id or entry.doi or entry.title)
        for line, entry in read_references(text).entries
    ]


@pytest.mark.parametrize(("name", "ids"), IDS.items())
def test_the_arxiv_id_is_found_wherever_a_program_keeps_it(name, ids):
    assert [(entry.arxiv_id, entry.remark) for entry in entries(exported(name))] == [(id, "") for id in ids]


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_a_file_reads_the_same_however_an_editor_saved_it(name):
    text = exported(name)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for ending in ("\n", "\r\n", "\r"):
            assert read_references(decode(text.replace("\n", ending).encode(encoding))) == read_references(
                text
            )


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff"), max_size=30))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(f"TI  - Zoë\0 {text}".encode()) == f"TI  - Zoë\0 {text}"


@pytest.mark.parametrize("name", ["zotero.json", "spreadsheet.csv"])
def test_a_file_may_be_pasted_from_a_chat(name):
    assert entries(f"```json\n{exported(name)}```\n") == entries(exported(name))


def test_a_comment_above_json_is_passed_over_but_an_id_in_one_is_not():
    assert entries(f"// exported 2021-08-28\n{exported('zotero.json')}") == entries(exported("zotero.json"))
    assert [entry.arxiv_id for entry in entries("// 1906.00020\n2503.00010")] == ["1906.00020", "2503.00010"]


@pytest.mark.parametrize("name", ["zotero.bib", "zotero.ris", "zotero.json"])
def test_her_note_is_kept_without_what_the_program_wrote_beside_it(name):
    assert [entry.note for entry in entries(exported(name)) if entry.note] == ["Ask Émile about lemma 3"]


def test_jabrefs_strings_groups_and_comments_are_read():
    (entry,) = entries(exported("jabref.bib"))
    assert entry.details == {"journal": "Journal of Examples Letters"}
    assert (entry.tags, entry.note) == (["Chapter 2", "Tori"], "Costs $5, or {so}.")


def test_a_paper_that_is_only_mentioned_is_not_taken_for_the_entry():
    (entry,) = entries(bib("a", "A reply", abstract=f"To arXiv:{TORI}.", note=f"Compare with arXiv:{TORI}"))
    assert (entry.arxiv_id, entry.note) == ("", f"Compare with arXiv:{TORI}")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("@misc{b,\n title = {Open {brace},\n}", "never closed"),
        ('@misc{b,\n title = "Open quote,\n}', "never closed"),
        ("@misc{b,\n title = {No comma}\n year = {2020}}", "comma is missing after its field “title”"),
        ("@misc{b,\n year = 2020\n title = {No comma}}", "comma is missing after its field “year”"),
        ("@misc{\n title = {No key},\n}", "key"),
        ("@misc{b,\n title {No sign},\n}", "name = {value}"),
        ("@misc{b,\n year = 2020,\n}", "no title"),
        ("@misc{b,\n eprint = {2503.0001},\n}", "lacks a digit"),
        ("misc{b,\n title = {No at},\n}", "must start"),
    ],
)
def test_a_bad_bibtex_entry_costs_only_itself_and_is_named_by_its_line(bad, reason):
    first, (line, said), last = outline(f"% My papers\n{bib('a', 'One')}{bad}\n{bib('c', 'Two')}")
    assert (first, line, last) == ((2, "One"), 5, (8, "Two")) and reason in said


@pytest.mark.parametrize("remark", ["% check this", "Zoë says so"])
def test_a_remark_after_a_bibtex_field_does_not_cost_the_next(remark):
    (entry,) = entries(
        f"@book{{a,\n  title = {{Mud}}, {remark}\n  year = 1998, {remark}\n  doi = {{10.1000/a}}\n}}"
    )
    assert (entry.title, entry.year, entry.doi) == ("Mud", 1998, "10.1000/a")


def test_an_entry_that_is_commented_out_stays_out():
    assert outline("% @misc{a, title={Old}}\n@misc{b,\n% year = 1,\n title = {50% new}}") == [(2, "50% new")]


def test_a_ris_record_without_its_end_or_its_start_costs_no_other():
    text = "TY  - JOUR\nTI  - One\nTY - JOUR\nTI - Two\nER -\n\nTI  - Three\nER  - \nTY  - JOUR\nTI  - Four"
    assert [(line, said[:8]) for line, said in outline(text)] == [
        (1, "One"),
        (3, "Two"),
        (7, "A record"),
        (9, "Four"),
    ]


def test_a_bad_json_item_is_named_by_its_line():
    text = json.dumps([{"title": "One"}, {"title": {"odd": []}, "author": 7}, None, TORI], indent=1)
    nothing = "It has no title, arXiv id or DOI."
    assert outline(text) == [(2, "One"), (5, nothing), (11, nothing), (12, TORI)]


def test_a_row_is_not_taken_for_a_repeated_heading():
    assert outline('title,abstract\nOne,"By authors, title, doi, year"\ntitle,abstract') == [(2, "One")]


def test_a_spreadsheet_may_have_semicolons_a_title_and_a_spoilt_row():
    text = 'My list\n\nTitle;arXiv ID\nOne;\n"Tw"o;\n;;\n;2503.0001\nFour;x;y\n;2503.00010\n'
    assert [(line, said[:12]) for line, said in outline(text)] == [
        (4, "One"), (5, "A quotation "), (7, "'2503.0001' "), (8, "It has more "), (9, TORI),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"See {TORI}v2, (arXiv:math.GT/0301001).", [TORI, "math/0301001"]),
        (f"{TORI},2503.00020;2503.00030", [TORI, "2503.00020", "2503.00030"]),
        (f"arxiv.org/pdf/{TORI}v1.pdf and <https://arxiv.org/abs/{TORI}?context=cs>", [TORI]),
        (f"https://doi.org/10.48550/ARXIV.{TORI}", [TORI]),
        (f"[1] {TORI}.pdf", [TORI]),
        (f"https://ui.adsabs.harvard.edu/abs/2025arXiv{TORI.replace('.', '')}E/abstract", [TORI]),
        ("(doi:10.1000/2503.00010).", ["10.1000/2503.00010"]),
        ("https://journal.example/doi/10.1000/a%28b%29/full?x=1", ["10.1000/a(b)"]),
        (f"A. Example, Knotted tori in space, J. Ex. 1, doi:10.1000/a, arXiv:{TORI}", [TORI]),
        (f"{TORI} ranks papers by their authors, title, abstract, year", [TORI]),
        (f"10.1000/a {TORI}", ["10.1000/a", TORI]),
        (f"https://shop.example/{TORI}", ["This link has no arXiv id or DOI in it."]),
        ("Version 1.2503.00010\n\nand more", ["There is no arXiv id or DOI from here to line 3."]),
    ],
)
def test_ids_and_dois_are_found_in_any_text(text, found):
    assert [said for _, said in outline(text)] == found


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"x" * (LARGEST_FILE + 1), "30 MB"),
        (b"@misc{a,}\n" * (MOST_ENTRIES + 1), "20,000 entries"),
        (b"@misc{a," + b"{" * 5_000_000, "braces"),
        (b'[{"title": "One"},\n{"title": "Cut', "line 2"),
        (b'[{"a":' + b"[" * 100_000, "nested"),
        (b"%PDF-1.7 ...", "BibTeX, RIS"),
        (b"PK\x03\x04\x00\x00\x81\x8d", "BibTeX, RIS"),
        (b"\n \n", "no papers"),
    ],
    ids=range(8),
)
def test_what_spoils_the_whole_is_refused_by_name(content, reason):
    with pytest.raises(Unreadable, match=reason):
        read_references(decode(content))


@given(
    st.sampled_from(sorted(IDS)),
    st.integers(0, 900),
    st.integers(0, 40),
    st.text('{}"@,=#\\\n[]:\0a1 ', max_size=4),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name, start, length, inserted):
    text = exported(name)
    text = text[:start] + inserted + text[start + length :]
    with suppress(Unreadable):
        for line, entry in read_references(text).entries:
            assert 1 <= line <= text.count("\n") + 1
            assert isinstance(entry, BadEntry) or entry.title or entry.arxiv_id or entry.doi


@given(
    st.integers(0, 6000), st.integers(0, 40), st.sampled_from(["", "{", "}", '"', "\n@comment{\n", "\n% "])
)
def test_bibtex_reads_the_same_an_entry_at_a_time_even_if_damaged(start, length, inserted):
    text = "\n".join(exported(name) for name in ("jabref.bib", "zotero.bib", "dblp.bib", "ads.bib"))
    text = text[:start] + inserted + text[start + length :]

    def read():
        """An entry that is cut off may have two faults, of which either is named."""
        return [
            (line, each.label if isinstance(each, BadEntry) else each) for line, each in bibtex.read(text)
        ]

    whole = read()
    with patch.object(bibtex, "PARSED_AT_ONCE", 1):
        assert read() == whole and len(whole) > 3


def test_a_line_that_ends_in_a_backslash_is_counted():
    text = "@misc{a, title={Two\\\\\nlines}}\n@misc{b, title={Next}}"
    assert [line for line, _ in read_references(text).entries] == [1, 3]


@pytest.mark.parametrize("entry", ["@book{r,\n title={Knots},\n}", "TY  - BOOK\nTI  - Knots\nER  - "])
def test_ids_pasted_around_an_entry_are_read_too(entry):
    text = f"My list, from https://example.org\n2503.00001\n\n{entry}\n\nhttps://arxiv.org/abs/2503.00002\n"
    assert outline(text) == [(2, "2503.00001"), (4, "Knots"), (8, "2503.00002")]


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        (r"Exotic \${\textbackslash}mathbb\{{R}\}{\textasciicircum}4\$", "Exotic ℝ⁴"),
        (r"H\$\_2\${O} in \${\textbackslash}{Lambda}\${CDM}", "H₂O in ΛCDM"),
        (r"From \$5 to \$10, or \$1-\$2", "From $5 to $10, or $1-$2"),
    ],
)
def test_maths_that_zotero_escaped_is_maths_and_prices_are_not(title, shown):
    (entry,) = entries(bib("a", title))
    assert as_text(entry.title) == shown


def test_names_and_journals_in_the_spellings_of_biblatex_and_ads():
    author = "family=Probe, given=Piet, prefix=van den, useprefix=true and {Lee}, A. and et al."
    (entry,) = entries(bib("a", "Dust", author=author, journal=r"\aap"))
    assert entry.authors[::2] == [("Piet", "van den Probe", ""), ("", "others", "")]
    assert as_text(entry.details["journal"]) == "A&A"


@pytest.mark.parametrize(
    ("note", "kept"),
    [
        (
            '<p>p &lt; 1, <a href="https://example.org" rel="x">see</a></p>',
            "p < 1, see (https://example.org)",
        ),
        ("HTML spells it &amp;", "HTML spells it &amp;"),
    ],
)
def test_a_note_in_html_becomes_text(note, kept):
    assert entries(f"TY  - JOUR\nTI  - Dust\nN1  - {note}\nER  - ")[0].note == kept


@pytest.mark.parametrize(
    "text", [bib("a", "Tori", note=rf"\_eprint: {TORI}"), f"https://www.alphaxiv.org/overview/{TORI}v1"]
)
def test_an_id_in_a_rarer_place_is_found(text):
    assert entries(text)[0].arxiv_id == TORI
