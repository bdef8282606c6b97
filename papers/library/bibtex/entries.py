"""Papers as BibTeX entries."""

import re
from collections.abc import Iterable

from papers.display.dois import dois_in
from papers.ids import parse_id
from papers.models import Paper
from papers.typesetting import typeset
from papers.typesetting.name_parts import GROUP, in_one_script, is_kinship, name_parts

from .commands import stand_ins_for
from .text import text_as_tex
from .titles import title_as_tex

_SPLITS_A_NAME = re.compile(r"\band\b|,|\Aothers\Z", re.IGNORECASE)  # in BibTeX
# Styles print `doi` unescaped, so one with a character that TeX reserves goes in the note instead.
HARMLESS_DOI = re.compile(r"[A-Za-z0-9./():;+-]+")


def bibliography(papers: Iterable[tuple[Paper, str]]) -> str:
    """Takes each paper with the reader's note on it, which may be empty."""
    return with_preamble(
        format_entry("misc", citation_key(paper), paper_fields(paper) | {"annote": text_as_tex(note)})
        for paper, note in papers
    )


def with_preamble(formatted: Iterable[str]) -> str:
    entries = "\n".join(formatted)
    preamble = "".join(f'@preamble{{"{definition} "}}\n' for definition in stand_ins_for(entries))
    return f"{entries}\n{preamble}" if preamble else entries


def citation_key(paper: Paper) -> str:
    """From the id alone, since a later version may change both title and authors."""
    return ("arxiv-" if paper.arxiv_url else "invented-") + paper.arxiv_id.replace("/", "-")


def paper_fields(paper: Paper) -> dict[str, str]:
    authors = " and ".join(filter(None, map(name_as_tex, paper.authors)))
    doi = next(iter(dois_in(paper.doi)), "")
    doi_is_harmless = HARMLESS_DOI.fullmatch(doi)
    remarks = [
        "" if paper.arxiv_url else "An invented paper of Peer Revenue's sample edition",
        "Withdrawn" if paper.is_withdrawn else "",
        typeset(paper.journal_ref, links=False).text,
        f"doi:{doi}" if doi and not doi_is_harmless else "",
    ]
    fields = {
        "title": f"{{{title_as_tex(paper.title_html)}}}",  # the extra braces keep its capitals
        "author": authors,
        "key": "" if authors else citation_key(paper),  # styles sort by it when there is no author
        "year": str(parse_id(paper.arxiv_id).year),
    }
    if paper.arxiv_url:
        fields |= {
            "eprint": paper.arxiv_id,
            "archivePrefix": "arXiv",
            "primaryClass": text_as_tex(paper.primary_category),
            "url": paper.arxiv_url,
            "doi": doi if doi_is_harmless else "",
        }
    return fields | {"note": text_as_tex(". ".join(filter(None, remarks)))}


def format_entry(kind: str, key: str, fields: dict[str, str]) -> str:
    """The values are TeX already. Empty ones are left out."""
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"


def name_as_tex(name: str) -> str:
    """BibTeX reads "Given von Family" well by itself, but not a group, a suffix or a second script."""
    tex = text_as_tex(name).strip(" -")
    if GROUP.search(tex) or _SPLITS_A_NAME.search(tex):
        return f"{{{{}}{tex}}}" if tex.startswith("\\") else f"{{{tex}}}"
    parts = name_parts(name)
    if parts and (parts.suffix or (" " in parts.family and is_kinship(parts.family.split()[-1]))):
        written = (text_as_tex(part).strip(" -") for part in (parts.family, parts.suffix, parts.given))
        return ", ".join(filter(None, written))
    return text_as_tex(in_one_script(name)).strip(" -")
