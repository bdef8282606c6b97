"""What can be checked without TeX. benchmarks/bibtex.py compiles the same hostile papers with it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.library.bibtex import bibliography, citation_key
from papers.library.bibtex.commands import maths_symbols
from tests.support.hostile_papers import hostile_papers, paper

ALLOWED = {
    *re.findall(r"\\([A-Za-z]+)", " ".join(maths_symbols().values())),
    *re.findall(
        r"\w+",
        """u r H v d c k b i j o O l L ss ae AE oe OE dh DH dj DJ th TH ng NG S P dag ddag pounds copyright
        emph unicodeonly boldsymbol frac atop sqrt not bar tilde hat vec dot ddot check breve acute grave
        overline underline widetilde widehat overrightarrow""",
    ),
}
TOKEN = re.compile(r"\\unicodeonly\{[^\0-\x7f]+\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
FRAGMENTS = [
    *"{}$%&#_^~\\\"@,' \né中α²\u0301", " and ", "x", r"\input", r"\frac", r"\sqrt", r"\mathbb", r"\bar",
    r"\text{", r"\emph{", r"\mine", r"\left(", r"\right)", r"\not", "^^5c", "$x_", "^2$",
]  # fmt: skip


def fields_of(entry):
    return dict(re.findall(r"^  (\w+) = \{(.*)\},$", entry, re.MULTILINE))


def entry_for(**fields):
    return bibliography([(paper(**fields), "")])


def assert_harmless(entry):
    head, *lines, end = entry.split("\n\n")[0].splitlines()
    assert re.fullmatch(r"@misc\{[a-z0-9.-]+,", head) and end == "}"
    assert len(fields_of(entry)) == len(lines)
    for value in fields_of(entry).values():
        in_maths = [False]  # for each open group
        opened_maths = []
        for token in TOKEN.findall(value):
            if token.startswith("\\unicodeonly"):
                continue
            assert token.isascii() and token not in ("%", "&", "#", "~", r"\{", r"\}", "\\", "\\\\")
            if token == "{":
                in_maths.append(in_maths[-1])
            elif token == "}":
                assert len(in_maths) not in [1, *opened_maths]
                in_maths.pop()
            elif token == "$":
                in_maths[-1] = len(in_maths) not in opened_maths
                (opened_maths.append if in_maths[-1] else opened_maths.remove)(len(in_maths))
            elif token in ("_", "^"):
                assert in_maths[-1]
            elif token[0] == "\\" and token[1:].isalpha():
                assert token[1:] in ALLOWED or token.startswith((r"\text", r"\math"))
        assert in_maths == [False]


def test_an_entry_has_the_fields_that_styles_expect():
    assert entry_for(authors=["Ann Example", "Bo Sample"], doi="10.1000/xyz", journal_ref="J. Ex. 1 & 2") == (
        "@misc{arxiv-2503.00001,\n"
        "  title = {{A title}},\n"
        "  author = {Ann Example and Bo Sample},\n"
        "  year = {2025},\n"
        "  eprint = {2503.00001},\n"
        "  archivePrefix = {arXiv},\n"
        "  primaryClass = {cs.DC},\n"
        "  url = {https://arxiv.org/abs/2503.00001},\n"
        "  doi = {10.1000/xyz},\n"
        "  note = {J. Ex. 1 \\& 2},\n"
        "}\n"
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("50% of R&D in C# a_b", r"50\% of R\&D in C\# a\_b"),
        ("Open { only", r"Open {\textbraceleft} only"),
        (r"Na\"ive γ — x²", r"Na{\"{\i}}ve {$\gamma$} --- x{\textsuperscript{2}}"),
        (r"$\mathcal N=4$ at $\sqrt s \le 10^3$", r"$\mathcal{N}=4$ at $\sqrt{s}\leq10^{3}$"),
        (r"$B \to \bar D^0 \ell\nu$", r"$B\to{\bar{D}}^{0}\ell\nu$"),
        (r"$\Hom(\R, {x^2}^3)$", r"$\mathrm{Hom}(\mathbb{R},{x^{2}}^{3})$"),
        (r"\emph{In situ} TEM", r"{\emph{In situ}} TEM"),
        ("On 中文", r"On {\unicodeonly{中文}}"),
    ],
)
def test_a_title_keeps_its_meaning(typed, written):
    assert fields_of(entry_for(title=typed))["title"] == f"{{{written}}}"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Łucja Örnek", r"{\L}ucja {\"{O}}rnek"),
        ("Ann van der Example Jr.", "van der Example, Jr., Ann"),
        ("Bo B. Sample III", "Sample, III, Bo B."),
        ("The Alpha and Beta Collaborations", "{The Alpha and Beta Collaborations}"),
    ],
)
def test_a_name_is_written_so_that_bibtex_splits_it_rightly(name, written):
    assert fields_of(entry_for(authors=[name]))["author"] == written


def test_a_thousand_authors_are_all_named():
    assert fields_of(entry_for(authors=["Ann Example"] * 1000))["author"].count(" and ") == 999


def test_what_a_bare_document_lacks_is_provided_once_and_only_if_used():
    both = bibliography([(paper(f"2503.0000{n}", title=r"$\mathbb{R}$"), "") for n in (1, 2)])
    assert re.findall("@preamble.*", both) == [r'@preamble{"\providecommand{\mathbb}{\mathbf} "}']


@pytest.mark.parametrize(
    ("typed", "doi"),
    [
        ("10.1000/a; 10.1000/b", "10.1000/a"),
        ("10.1000/a,10.1000/b", "10.1000/a"),
        ("doi: 10.1000/a", "10.1000/a"),
        ("https://doi.org/10.1000/a", "10.1000/a"),
        ("10.1000/(SICI)1:2;3-4", "10.1000/(SICI)1:2;3-4"),
        ("to appear", None),
    ],
)
def test_an_entry_has_the_first_doi_and_nothing_around_it(typed, doi):
    assert fields_of(entry_for(doi=typed)).get("doi") == doi


def test_a_doi_that_tex_would_misread_moves_to_the_note():
    fields = fields_of(entry_for(doi="10.1000/a_b", is_withdrawn=True))
    assert "doi" not in fields and fields["note"] == r"Withdrawn. doi:10.1000/a\_b"


def test_a_key_depends_on_the_id_alone():
    assert citation_key(paper(title="Before")) == citation_key(paper(title="After", authors=["Bo Sample"]))
    ids = ["2503.00001", "2503.00010", "math/0301001", "math-ph/0301001"]
    assert len({citation_key(paper(arxiv_id)) for arxiv_id in ids}) == len(ids)


def test_a_sample_paper_says_it_is_invented_and_does_not_name_arxiv(settings):
    settings.SAMPLE = True
    assert "An invented paper" in entry_for() and "arxiv" not in entry_for().lower()


def test_hostile_papers_give_harmless_entries():
    for hostile in hostile_papers():
        assert_harmless(bibliography([(hostile, "")]))


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_gives_a_harmless_entry(text):
    for title in (text, f"${text}$"):
        assert_harmless(
            bibliography(
                [(paper(title=title, authors=[text], journal_ref=text, doi=f"10.1000/{text}"), text)]
            )
        )
