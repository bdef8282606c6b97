"""From an entry's fields, under BibTeX's names, to a reference. Every structured format ends here."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from papers.typesetting.source import printable

from .identifiers import first
from .reference import BadEntry, Name, Reference

LONGEST_FIELD = 20_000  # in characters; the rest is not read
LONGEST_TITLE = 1000
LONGEST_DETAIL = 300
MOST_AUTHORS = 5000

KINDS = frozenset({
    "article", "book", "booklet", "inbook", "incollection", "inproceedings", "manual", "mastersthesis",
    "misc", "phdthesis", "proceedings", "techreport", "unpublished",
})  # fmt: skip
DETAILS = (
    "journal", "booktitle", "series", "edition", "volume", "number", "chapter", "pages", "publisher",
    "school", "institution", "organization", "address", "howpublished",
)  # fmt: skip

# Fields that are for an id, the most trusted first. docs/library.md says which program uses which.
_ID_FIELDS = ("arxivid", "arxiv", "eprint", "doi", "url")
# In these, a number counts only if it is called an arXiv id: pages such as 1012.1019 are not one.
_FIELDS_THAT_MAY_NAME_IT = (
    "journal", "booktitle", "volume", "number", "eid", "pages", "howpublished", "publisher", "adsurl", "pdf",
)  # fmt: skip
_NAMED = re.compile(r"arxiv|\Aabs/", re.IGNORECASE)
# A note may speak of other papers, so the id must open a line.
_ID_LINE = re.compile(
    r"^(?:_eprint: |(?:(?:preprint|available at):? )?(?:arxiv|https?://arxiv)).*", re.I | re.M
)
_DOI_LINE = re.compile(r"^doi:.*", re.IGNORECASE | re.MULTILINE)
# What reference managers write among a reader's notes by themselves.
_NOT_HER_WORDS = re.compile(
    r"(?:arxiv|_?eprint|publisher|place|is[bs]n|doi|pmc?id|citation key|number|version|conference name"
    r"|event-place|ads bibcode|tex\.\w+|comment): .*|doi:\S+"
    r"|(?:arxiv(?: preprint)?[: ]*)+\S+(?: \[\S+(?:, \S+)*\])?",
    re.IGNORECASE,
)
_HTML_STYLES = {"i": "textit", "em": "emph", "b": "textbf", "sub": "textsubscript", "sup": "textsuperscript"}
_HTML_STYLE = re.compile(rf"<({'|'.join(_HTML_STYLES)})>([^<]*)</\1>")
_HTML_LINK = re.compile(r'<a href="([^"<>]{1,2000})"[^<>]{0,300}>([^<]*)</a>')
_HTML_BREAK = re.compile(r"</(?:p|div|li|h\d)>|<br ?/?>")
_HTML_TAG = re.compile(r"</?(?:p|div|span|ul|ol|li|h\d|strong|em|[ib]|sc|jats:\w+)(?: [\w-]+=[^<>]{0,300})?>")


def reference_from(
    fields: Mapping[str, str], *, authors: Iterable[Name] = (), tags: Iterable[str] = (), kind: str = "misc"
) -> Reference | BadEntry:
    """`note` is the reader's own. `extra` is where a program keeps what has no field, and maybe her words."""
    fields = defaultdict(
        str, {name: printable(text[:LONGEST_FIELD]).strip() for name, text in fields.items()}
    )
    arxiv_id, mistake = _arxiv_id(fields), first("mistake", *_id_fields(fields))
    title, doi = (
        _as_tex(fields["title"]),
        first("doi", fields["doi"], fields["url"], *_DOI_LINE.findall(fields["extra"])),
    )
    if not (title.strip("{} ") or arxiv_id or doi):
        return BadEntry(fields["key"] or fields["url"], mistake or "It has no title, arXiv id or DOI.")
    if len(title) > LONGEST_TITLE:
        return BadEntry(title, f"Its title has over {LONGEST_TITLE:,} characters. Is a brace or quote open?")
    year = re.search(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", fields["year"])
    link = re.search(r"https?://[^\s{}]{1,2000}", f"{fields['url']} {fields['howpublished']}", re.IGNORECASE)
    return Reference(
        title=title,
        authors=[_clean_name(name) for name in list(authors)[:MOST_AUTHORS]],
        abstract=_as_tex(fields["abstract"]),
        year=int(year[0]) if year else None,
        url=link[0] if link else "",
        doi=doi,
        arxiv_id=arxiv_id,
        kind=kind if kind in KINDS else "misc",
        details={name: fields[name][:LONGEST_DETAIL] for name in DETAILS if fields[name]},
        note=fields["note"] or her_words(fields["extra"]),
        tags=[tag for tag in (printable(tag).strip() for tag in tags) if tag],
        key=fields["key"],
        saved_at=fields["saved_at"],
        remark="" if arxiv_id or not mistake else f"Its arXiv id was left out: {mistake}",
    )


def split_name(name: str) -> Name:
    """From "Family, Given" or "Family, Given, Suffix". Any other name stays whole."""
    family, *others = (part.strip() for part in name.split(",", 2))
    return (others[0], family, "".join(others[1:])) if others and others[0] else (family, "", "")


def split_tags(text: str) -> list[str]:
    return re.split(r"[,;\n]", text[:LONGEST_FIELD])


def her_words(notes: str) -> str:
    notes = notes[:LONGEST_FIELD]
    text = _HTML_TAG.sub("", _HTML_BREAK.sub("\n", _HTML_LINK.sub(r"\2 (\1)", notes)))
    lines = (text if text == notes else html.unescape(text)).split("\n")
    return "\n".join(line for line in lines if not _NOT_HER_WORDS.fullmatch(line.strip())).strip()


def _id_fields(fields: Mapping[str, str]) -> list[str]:
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
    names = [name for name in _ID_FIELDS if name != "eprint" or "arxiv" in archive.lower()]
    return [fields[name] for name in names if name in fields]


def _arxiv_id(fields: Mapping[str, str]) -> str:
    named = [value for name in _FIELDS_THAT_MAY_NAME_IT if _NAMED.search(value := fields.get(name, ""))]
    return first("arxiv", *_id_fields(fields), *named, *_ID_LINE.findall(fields.get("extra", "")))


def _as_tex(text: str) -> str:
    """Reference managers mark italics and indices in HTML, even inside BibTeX."""
    if "<" in text:
        text = _HTML_STYLE.sub(lambda match: f"\\{_HTML_STYLES[match[1]]}{{{match[2]}}}", text)
        text = _HTML_TAG.sub("", _HTML_BREAK.sub(" ", text))
    return " ".join(text.split())


def _clean_name(name: Name) -> Name:
    given, family, suffix = (" ".join(printable(part[:LONGEST_DETAIL]).split()) for part in name)
    return given, family, suffix
